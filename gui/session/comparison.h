#pragma once

#include "gui/session/session.h"

namespace impulselab {

/// A second run to set beside the session's: a copy with some settings changed, which keeps to the
/// same clock, or an earlier run that was pinned.
class Comparison : public QObject {
    Q_OBJECT

public:
    explicit Comparison(Session& session, QObject* parent = nullptr);

    /// Takes "path = value" for each change, with semicolons between. Throws SceneError.
    void runBeside(const QString& changes);

    /// Keeps the session's run as it is now.
    void pin();
    void clear();

    /// Null when there is nothing to compare with.
    const Playback* other() const { return other_.get(); }
    bool isPinned() const { return other_ && changes_.isEmpty(); }
    const QString& changes() const { return changes_; }

    /// Short, for a legend.
    QString name() const { return isPinned() ? tr("pinned") : tr("B"); }
    double furthestTime() const { return other_ ? other_->timeline().furthestTime() : 0; }

    /// See Session::series.
    const Series* series(const std::string& expression);

signals:
    void changed();

private:
    void rename(const std::string& old, const std::string& name);

    /// Starts to bring the other run, and its charts, to the session's time.
    void catchUp();

    Session& session_;
    std::unique_ptr<Playback> other_;
    QString changes_;
    EngineWork catchingUp_;
};

} // namespace impulselab
