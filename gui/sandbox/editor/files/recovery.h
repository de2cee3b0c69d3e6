#pragma once

#include "engine/scene/scene.h"

#include <QLockFile>
#include <QObject>
#include <QString>
#include <QStringList>
#include <QTimer>
#include <functional>
#include <optional>

namespace impulselab {

/// Keeps a copy of unsaved work in the user's folder, so that it outlives a crash. Each copy is an
/// ordinary scene file, and is locked for as long as its program runs.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Work {
        Scene scene;
        QString path;     ///< Where it belongs; empty if it was never saved.
        QString digest{}; ///< Of that file, as it was when the work began.
    };

    /// `current` gives the work to keep, or null when nothing is unsaved.
    explicit Recovery(std::function<std::optional<Work>()> current);

    /// The copy follows shortly, so that a drag does not write one for every move.
    void update();

    /// Returns whether it worked.
    bool updateNow();

    /// The copies whose programs have died, newest first.
    static QStringList orphans();

    /// Throws SceneError.
    static Work read(const QString& copy);

signals:
    void failed(const QString& cause);

private:
    std::function<std::optional<Work>()> current_;
    QString copy_;
    QLockFile lock_;
    QTimer soon_;
    bool hasFailed_ = false;
};

} // namespace impulselab
