#pragma once

#include "engine/scene/scene.h"

#include <QString>

namespace impulselab {

/// A scene's unsaved work. Its recovery copy is an ordinary scene file.
struct UnsavedScene {
    static constexpr auto suffix = "json";

    Scene scene;
    QString path;     ///< Where it belongs; empty if it was never saved.
    QString digest{}; ///< Of that file, as it was when the work began.

    QByteArray written() const;

    /// Throws SceneError.
    static UnsavedScene read(const QString& copy);
};

} // namespace impulselab
