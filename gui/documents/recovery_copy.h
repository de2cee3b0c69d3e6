#pragma once

#include <QLockFile>
#include <QObject>
#include <QStringList>
#include <QTimer>
#include <functional>
#include <optional>

namespace impulselab {

/// Keeps a copy of unsaved work in the user's folder, so that it outlives a crash. It is locked for
/// as long as its program runs.
class RecoveryCopy : public QObject {
    Q_OBJECT

public:
    /// `current` gives the file's contents, or nothing when nothing is unsaved. It may throw.
    RecoveryCopy(const QString& suffix, std::function<std::optional<QByteArray>()> current);

    /// The copy follows shortly, so that a drag does not write one for every move.
    void update();

    /// Returns whether it worked.
    bool updateNow();

    /// The copies whose programs have died, newest first.
    static QStringList orphans(const QString& suffix);

signals:
    void failed(const QString& cause);

private:
    std::function<std::optional<QByteArray>()> current_;
    QString copy_;
    QLockFile lock_;
    QTimer soon_;
    bool hasFailed_ = false;
};

} // namespace impulselab
