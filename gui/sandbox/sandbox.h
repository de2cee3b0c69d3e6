#pragma once

#include "gui/sandbox/editor/editor.h"
#include "gui/sandbox/editor/files/scene_files.h"
#include "gui/session/presentation.h"

#include <QObject>
#include <QString>
#include <QWidget>

namespace impulselab {

class ToolBox;
class SandboxBench;

/// Joins the document and its editor to a workbench of their own.
class Sandbox : public QObject {
    Q_OBJECT

public:
    Sandbox(SandboxBench& workbench, QWidget* window);

    Editor& editor() { return editor_; }
    SceneFiles& files() { return files_; }

    /// Replaces the document, whatever it holds.
    void load(const Scene& scene, const QString& path);

    /// Loads a scene of two shapes, and goes to the verdict of their separating axis test.
    void testShapes(const Scene& scene);

    /// The document's scene, with the view, overlays, charts and sliders of this moment.
    Scene asShown() const;

private:
    void takeOver(const Scene& scene);
    void arrange(const Presentation& shown);
    SandboxBench& workbench_;
    Editor editor_;
    SceneFiles files_;
    ToolBox* tools_;
};

} // namespace impulselab
