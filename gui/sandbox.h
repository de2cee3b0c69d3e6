#pragma once

#include "gui/comparison.h"
#include "gui/editor/editor.h"
#include "gui/editor/scene_files.h"
#include "gui/presentation.h"

#include <QObject>
#include <QString>
#include <QWidget>

namespace impulselab {

class ToolBox;
class Workbench;

/// Joins the document and its editor to the workbench, which it shares with the lessons.
class Sandbox : public QObject {
    Q_OBJECT

public:
    Sandbox(Session& session, Comparison& comparison, Workbench& workbench, QWidget* window);

    Editor& editor() { return editor_; }
    SceneFiles& files() { return files_; }
    QWidget* panel() const { return panel_; }

    /// Replaces the document, whatever it holds.
    void load(const Scene& scene, const QString& path);

    /// Takes the workbench, as it was when the sandbox left it.
    void enter();
    void leave();

    /// The document's scene, with the view, overlays, charts and sliders of this moment.
    Scene asShown() const;

private:
    Workbench& workbench_;
    Editor editor_;
    SceneFiles files_;
    ToolBox* tools_;
    QWidget* panel_;
    Presentation parked_; ///< While a lesson has the workbench.
};

} // namespace impulselab
