#include "gui/sandbox/editor/scene_document.h"

#include "engine/scene/scene_file.h"
#include "gui/sandbox/editor/files/recovery.h"
#include "gui/session/presentation.h"
#include "gui/text/words.h"
#include "gui/user/recent_files.h"
#include "gui/widgets/files.h"
#include "lessons/reading/lesson_file.h"

#include <QDir>
#include <QRegularExpression>
#include <utility>

namespace impulselab {

QString titleOf(const Scene& scene, const QString& path) {
    if (!scene.title.empty()) {
        return toQString(scene.title);
    }
    return path.isEmpty() ? Words::tr("Untitled scene") : QFileInfo(path).completeBaseName();
}

SceneDocument::SceneDocument()
    : Document({"json", UnsavedScene::suffix, tr("Save the scene"), false}),
      draft_{Draft::newScene()}, asShown_([this] { return scene(); }) {
    connect(this, &Document::saved, this, &addRecentFile);
}

void SceneDocument::load(const Draft& draft, const QString& path) {
    draft_ = draft;
    startHistory(path);
}

void SceneDocument::edit(const QString& label, const Change& change, Step step) {
    Draft after = draft_;
    change(after);
    after.scene.world.settleMethod(draft_.scene.world);
    if (after.scene == draft_.scene && after.sliders == draft_.sliders && after.end == draft_.end &&
        after.film == draft_.film) {
        return;
    }
    after.dropLostChanges();
    checkScene(after.scene);
    after.dropLostSliders();
    if (after.sliders.size() > Presentation::mostItems) {
        throw SceneError("the limit is 100 sliders; remove one first");
    }
    after.dropLostSelection();
    stored_ = {draft_, stored_};
    StoredDraft other(std::move(after), stored_);
    const std::size_t bytes = other.ownBytes();
    push(label, [this, other = std::move(other)]() mutable { swapWith(other); }, bytes, step);
}

void SceneDocument::select(const Selection& selection) {
    if (std::exchange(draft_.selection, selection) != selection) {
        emit selectionChanged();
    }
}

void SceneDocument::swapWith(StoredDraft& other) {
    StoredDraft shown(std::exchange(draft_, other.restored()), stored_);
    stored_ = std::exchange(other, std::move(shown));
    emit edited();
}

QString SceneDocument::title() const {
    return titleOf(scene(), path());
}

QString SceneDocument::suggestedPath() const {
    static const QRegularExpression unsafe(R"([\\/:*?<>|\x22])");
    const QStringList recent = recentFiles();
    const QDir folder = recent.isEmpty() ? QDir::current() : QFileInfo(recent.front()).dir();
    return folder.filePath(title().remove(unsafe) + ".json");
}

Scene SceneDocument::sceneToKeepIn(const QString& path) const {
    Scene scene = asShown_();
    setFilm(scene, draft_.film.get(), path);
    return scene;
}

Action SceneDocument::startWriting(const QString& path) {
    return [scene = sceneToKeepIn(path), path] {
        const std::string text = writeScene(scene);
        // A file that would not open again is worse than none.
        parseScene(text, path.toStdString());
        QFileInfo(path).absoluteDir().mkpath(".");
        saveFile(path, QByteArray::fromStdString(text));
    };
}

void SceneDocument::readAgain() {
    emit reloaded(loadSceneFile(path()));
}

RecoveryCopy::Contents SceneDocument::recoveryContents() const {
    return
        [work = UnsavedScene{sceneToKeepIn(path()), path(), digest()}] { return work.written(); };
}

Document::Recovered SceneDocument::readRecoveryCopy(const QString& copy) {
    const UnsavedScene work = UnsavedScene::read(copy);
    return {titleOf(work.scene, work.path), work.digest,
            [this, work] { emit recovered(work.scene, work.path); }};
}

} // namespace impulselab
