#include "gui/sandbox.h"

#include "gui/editor/inspector.h"
#include "gui/editor/tool_box.h"
#include "gui/panels/sandbox_panel.h"
#include "gui/panels/workbench.h"

#include <QShortcut>

namespace impulselab {

Sandbox::Sandbox(Session& session, Comparison& comparison, Workbench& workbench, QWidget* window)
    : workbench_(workbench), editor_(session, window),
      files_(
          editor_.document(), [this] { return asShown(); }, window),
      tools_(new ToolBox(editor_, workbench.canvas())),
      panel_(new SandboxPanel(editor_, tools_, comparison)),
      parked_(Presentation::of(editor_.draft().scene)) {
    auto* inspector = new Inspector(editor_);
    workbench.setInspector(inspector);
    connect(inspector, &Inspector::lossesRequested, this, [this, &session] {
        workbench_.showLosses();
        session.reset();
        session.play();
    });
    connect(&workbench, &Workbench::continuousChosen, this, [this, &session](bool on) {
        Settings settings = session.playback().state().settings;
        settings.continuous = on;
        editor_.changeSettings(tr("change continuous"), settings);
        editor_.endDrag(tr("change continuous in this run"));
    });
    connect(&files_, &SceneFiles::notice, &session, &Session::notice);

    // During a search, Escape belongs to its Cancel button.
    auto* putDown = new QShortcut(Qt::Key_Escape, tools_, tools_, &ToolBox::chooseSelect);
    connect(&session, &Session::activityChanged, putDown, [putDown, &session] {
        putDown->setEnabled(session.activity() != Session::Activity::Searching);
    });
}

void Sandbox::load(const Scene& scene, const QString& path) {
    leave();
    parked_ = Presentation::of(scene);
    Draft draft{scene, parked_.sliders};
    if (parked_.selected != noBody && parked_.selected < std::ssize(scene.bodies)) {
        draft.selection.bodies = {parked_.selected};
    }
    editor_.document().load(draft, path);
}

void Sandbox::enter() {
    if (editor_.isActive()) {
        return;
    }
    editor_.activate();
    workbench_.arrangeForSandbox(parked_);
    tools_->chooseSelect();
    if (!parked_.problems.isEmpty()) {
        emit editor_.session().notice(parked_.problems.join('\n'));
    }
    if (parked_.plays) {
        editor_.session().play();
    }
}

void Sandbox::leave() {
    if (editor_.isActive()) {
        parked_ = workbench_.presentation();
        workbench_.canvas().setTool(nullptr);
        editor_.deactivate();
    }
}

Scene Sandbox::asShown() const {
    Scene scene = editor_.draft().scene;
    Presentation shown = editor_.isActive() ? workbench_.presentation() : parked_;
    shown.sliders = editor_.draft().sliders;
    shown.selected = editor_.draft().selection.lead();
    shown.writeInto(scene);
    return scene;
}

} // namespace impulselab
