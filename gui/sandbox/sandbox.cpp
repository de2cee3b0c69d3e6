#include "gui/sandbox/sandbox.h"

#include "engine/scene/scene_file.h"
#include "gui/canvas/canvas.h"
#include "gui/sandbox/data/data_bar.h"
#include "gui/sandbox/data/import_dialog.h"
#include "gui/sandbox/data/import_plan.h"
#include "gui/sandbox/editor/forms/inspector.h"
#include "gui/sandbox/editor/tool_box.h"
#include "gui/sandbox/film/dialog/film_dialog.h"
#include "gui/sandbox/film/film_scene.h"
#include "gui/sandbox/notes_panel.h"
#include "gui/sandbox/run_state.h"
#include "gui/sandbox/sandbox_bench.h"
#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/widgets/widgets.h"
#include "gui/widgets/work_dialog.h"

#include <QScrollArea>
#include <QShortcut>

namespace impulselab {

Sandbox::Sandbox(SandboxBench& workbench, QWidget* window)
    : workbench_(workbench), editor_(workbench.session(), window),
      prompts_(editor_.document(), window), tools_(new ToolBox(editor_, workbench.canvas())),
      data_(new DataBar(editor_)), filmReader_(workbench.canvas(), workbench.session().notices()) {
    Session& session = workbench.session();
    auto* inspector = new Inspector(editor_);
    auto* toolColumn = newColumn({tools_}, 0, 0);
    toolColumn->addStretch();
    QWidget* tools = scrolling(holding(toolColumn));
    followLook(tools, [tools] { tools->setMinimumWidth(magnified(76, *tools)); });
    workbench.assemble({tools, inspector, new NotesPanel(editor_), new RunState(editor_), data_});
    connect(data_, &DataBar::chartsWanted, &workbench, &SandboxBench::showCharts);
    connect(data_, &DataBar::moreWanted, this, &Sandbox::fileWanted);
    connect(&workbench, &SandboxBench::arranged, tools_, &ToolBox::chooseSelect);
    connect(inspector, &Inspector::lossesRequested, this, [this, &session] {
        workbench_.showLosses();
        session.reset();
        session.play();
    });
    connect(&workbench, &SandboxBench::continuousChosen, this, [this, &session](bool on) {
        Settings settings = session.playback().state().settings;
        settings.continuous = on;
        settings.settleMethod(session.playback().state().settings);
        editor_.changeSettings(tr("change continuous"), settings);
        editor_.endDrag(tr("change continuous in this run"));
    });
    connect(&editor_, &Editor::changed, this, [this] {
        workbench_.showNotes(QString::fromStdString(editor_.draft().scene.description));
        filmReader_.show(editor_.draft().film);
    });
    editor_.document().setSceneToSave([this] { return asShown(); });
    connect(&editor_.document(), &SceneDocument::reloaded, this, &Sandbox::takeOver);
    connect(&editor_.document(), &Document::notice, &session.notices(), &Notices::post);

    // During a search, Escape belongs to its Cancel button.
    auto* putDown = new QShortcut(Qt::Key_Escape, &workbench, tools_, &ToolBox::chooseSelect);
    connect(&session, &Session::activityChanged, putDown, [putDown, &session] {
        putDown->setEnabled(session.activity() != Session::Activity::Searching);
    });
    load(Draft::newScene(), {});
}

void Sandbox::load(const Scene& scene, const QString& path) {
    filmReader_.startAfresh();
    load(scene, Presentation::of(scene, path), path);
}

void Sandbox::load(const Scene& scene, const Presentation& shown, const QString& path) {
    Draft draft{scene, shown.sliders, {}, shown.end, shown.film};
    setFilm(draft.scene, nullptr);
    if (shown.selected != noBody && shown.selected < std::ssize(scene.bodies)) {
        draft.selection.bodies = {shown.selected};
    }
    workbench_.canvas().setTool(nullptr);
    editor_.load(draft, path);
    arrange(shown);
    if (shown.plays) {
        editor_.session().play();
    }
}

void Sandbox::testShapes(const Scene& scene) {
    openAt(scene, {static_cast<int>(Phase::Narrow), Playback::phaseEnd});
}

void Sandbox::stepThrough(const Scene& scene, Phase phase, int step) {
    openAt(scene, {static_cast<int>(phase), 0}, step);
}

void Sandbox::openAt(const Scene& scene, Position position, int step) {
    load(scene, {});
    workbench_.arrange(Arrangement::Step);
    World trial = makeWorld(scene);
    trial.step();
    const bool isSkipped =
        position.phase() == Phase::Narrow && trial.state().counts.candidates == 0;
    Session& session = editor_.session();
    session.setStepSize(StepSize::Operation);
    session.seekAndEnter(step - 1,
                         isSkipped ? Position{static_cast<int>(Phase::Broad), Playback::phaseEnd}
                                   : position);
    if (isSkipped) {
        session.notices().post(tr("Their boxes are apart, so the engine tests no axis. Drag one "
                                  "closer, or try Free axis."));
    }
}

void Sandbox::offerTable(TableSource source) {
    openImportDialog()->showSource(std::move(source));
}

void Sandbox::offerTableText(const QString& text) {
    constexpr int longestToMend = 100'000;
    if (text.size() <= longestToMend) {
        openImportDialog()->showText(text);
        return;
    }
    auto* dialog =
        new WorkDialog(editor_.window(), tr("Reading the table…"), tr("Nothing was pasted"));
    dialog->compute(
        [text](const Job&) {
            return TableSource{tr("pasted"), parseTable(text.toStdString(), "")};
        },
        std::bind_front(&Sandbox::offerTable, this));
}

void Sandbox::offerFilm(const QString& path, const VideoFacts& facts) {
    editor_.session().pause();
    auto* dialog = new FilmDialog(std::bind_front(&Sandbox::bringInFilm, this), editor_.window());
    dialog->showFilm(path, facts);
}

ImportDialog* Sandbox::openImportDialog() {
    Session& session = editor_.session();
    session.pause();
    auto* dialog = new ImportDialog(session.playback(), editor_.isActive(),
                                    std::bind_front(&Sandbox::bringIn, this), editor_.window());
    connect(&session, &Session::bodiesChanged, dialog, &QDialog::reject);
    dialog->open();
    return dialog;
}

void Sandbox::bringIn(Measurement measurement, bool inNewScene) {
    if (inNewScene) {
        const Scene scene = sceneOfDrop(measurement);
        checkScene(scene);
        prompts_.askToSaveChanges([this, scene] {
            emit wanted();
            load(scene, {});
            editor_.document().markUnsaved();
            data_->showNewest();
        });
        return;
    }
    editor_.document().edit(tr("bring in measurements"), [&](Draft& draft) {
        std::vector<Measurement>& all = draft.scene.measurements;
        const auto twin = std::ranges::find(all, measurement.name, &Measurement::name);
        if (twin != all.end() && twin->quantity == measurement.quantity) {
            measurement.name += ' ' + std::to_string(all.size() + 1);
        } else if (twin != all.end()) {
            for (Measurement* each : {&*twin, &measurement}) { // Two columns of one file.
                std::string words = each->quantity;
                std::ranges::replace(words, '.', ' ');
                each->name += ": " + words;
            }
        }
        all.push_back(measurement);
    });
    emit wanted();
    data_->showNewest();
}

void Sandbox::bringInFilm(const FilmExperiment& experiment) {
    const auto show = [this](const FilmScene& made) {
        Presentation shown = Presentation::of(made.scene);
        shown.film = std::make_shared<const SceneFilm>(made.footage->film());
        emit wanted();
        filmReader_.startAfresh(made.footage);
        load(made.scene, shown, {});
        workbench_.showCharts(shown.charts);
        editor_.document().markUnsaved();
        editor_.session().play();
    };
    auto* dialog = new WorkDialog(editor_.window(), tr("Fitting a scene to the film…"),
                                  tr("No scene was made"));
    dialog->compute(std::bind_front(sceneOfFilm, experiment), [this, show](const FilmScene& made) {
        prompts_.askToSaveChanges(std::bind_front(show, made));
    });
}

/// As an edit, so that it can be undone, and the breakpoints and the comparison stay.
void Sandbox::takeOver(const Scene& scene) {
    const Presentation shown = Presentation::of(scene, editor_.document().path());
    editor_.document().edit(tr("read the file again"), [&](Draft& draft) {
        draft.scene = scene;
        setFilm(draft.scene, nullptr);
        draft.film = shown.film;
        draft.sliders = shown.sliders;
        draft.end = shown.end;
    });
    arrange(shown);
}

void Sandbox::arrange(const Presentation& shown) {
    workbench_.present(shown);
    tools_->chooseSelect();
    if (!shown.problems.isEmpty()) {
        editor_.session().notices().post(shown.problems.join('\n'));
    }
}

Scene Sandbox::asShown() const {
    Scene scene = editor_.draft().scene;
    Presentation shown = workbench_.presentation();
    shown.sliders = editor_.draft().sliders;
    shown.end = editor_.draft().end;
    shown.arrangement = workbench_.arrangement();
    shown.selected = editor_.draft().selection.lead();
    shown.writeInto(scene);
    return scene;
}

} // namespace impulselab
