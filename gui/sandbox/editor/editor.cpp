#include "gui/sandbox/editor/editor.h"

#include "gui/text/words.h"

#include <QScopedValueRollback>
#include <QUndoStack>

namespace impulselab {

Editor::Editor(Session& session, QWidget* window)
    : session_(session), window_(window), run_(session) {
    connect(&document_, &SceneDocument::edited, this, &Editor::runDraft);
    connect(&document_, &SceneDocument::selectionChanged, this, &Editor::showSelection);
    connect(&document_, &Document::statusChanged, this, &Editor::historyChanged);
    connect(&run_, &QUndoStack::indexChanged, this, &Editor::historyChanged);
    connect(&session, &Session::selectionChanged, this, [this] {
        const BodyId body = session_.playback().selected();
        if (isSelecting_) {
            return;
        }
        if (body == noBody || body >= std::ssize(draft().scene.bodies)) {
            document_.select({});
        } else if (body != draft().selection.lead()) {
            document_.select({{body}});
        }
    });
}

void Editor::load(const Draft& draft, const QString& path) {
    const QScopedValueRollback selecting(isSelecting_, true);
    session_.pause(); // While the document and the run still agree.
    document_.load(draft, path);
    session_.open(draft.setup());
    runningEnd_ = draft.end;
    session_.setStepSize(StepSize::Phase);
    emit changed();
}

void Editor::setActive(bool active) {
    active_ = active;
    emit historyChanged();
}

bool Editor::changeStart(const QString& label, const SceneDocument::Change& change,
                         Document::Step step) {
    try {
        document_.edit(label, change, step);
        return true;
    } catch (const SceneError& problem) {
        session_.notices().post(tr("Nothing was changed: %1").arg(problem.what()));
        return false;
    }
}

void Editor::changeSettings(const QString& label, const Settings& settings) {
    if (session_.isAtStart()) {
        changeStart(
            label, [&](Draft& draft) { draft.scene.world = settings; }, Document::Step::OfADrag);
    } else {
        session_.apply(settings);
    }
}

void Editor::endDrag(const QString& label) {
    document_.endDrag();
    run_.close(label);
}

void Editor::useMomentAsStart() {
    session_.pause();
    const Scene now = sceneAt(draft().scene, session_.playback().editable());
    const auto change = [&](Draft& draft) {
        draft.scene = now;
        if (draft.film) {
            SceneFilm later = *draft.film;
            later.start = later.timeInFilm(session_.playback().editable().time);
            draft.film = std::make_shared<const SceneFilm>(std::move(later));
        }
    };
    if (changeStart(tr("use this moment as the start"), change)) {
        session_.reset();
    }
}

void Editor::runDraft() {
    // Words and sliders are no reason to lose the run.
    Scene running = session_.setup().scene;
    running.title = draft().scene.title;
    running.description = draft().scene.description;
    running.presentation = draft().scene.presentation;
    if (std::exchange(runningEnd_, draft().end) != draft().end || running != draft().scene) {
        session_.restart(draft().setup());
    }
    showSelection();
}

void Editor::showSelection() {
    if (session_.playback().selected() != draft().selection.lead()) {
        const QScopedValueRollback selecting(isSelecting_, true);
        session_.select(draft().selection.lead());
    }
    emit changed();
}

} // namespace impulselab
