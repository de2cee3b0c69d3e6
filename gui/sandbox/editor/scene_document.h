#pragma once

#include "gui/documents/document.h"
#include "gui/sandbox/editor/files/stored_draft.h"

namespace impulselab {

/// The scene that is being edited.
class SceneDocument : public Document {
    Q_OBJECT

public:
    using Change = std::function<void(Draft&)>;

    SceneDocument();

    const Draft& draft() const { return draft_; }
    const Scene& scene() const { return draft_.scene; }

    /// `asShown` gives the scene to save, with the window's view and charts written into it.
    void setSceneToSave(std::function<Scene()> asShown) { asShown_ = std::move(asShown); }

    /// Starts a new history.
    void load(const Draft& draft, const QString& path);

    /// Throws SceneError if the result could not be saved and opened again, and then changes
    /// nothing.
    void edit(const QString& label, const Change& change, Step step = Step::Whole);

    /// This is no entry in the history.
    void select(const Selection& selection);

    QString title() const override;
    QString suggestedPath() const override;
    Recovered readRecoveryCopy(const QString& copy) override;

signals:
    void edited();
    void selectionChanged();

    /// The receiver loads it into this document.
    void recovered(const impulselab::Scene& scene, const QString& path);

    /// The file has changed, and the receiver makes an edit of that.
    void reloaded(const impulselab::Scene& scene);

protected:
    Action startWriting(const QString& path) override;
    RecoveryCopy::Contents recoveryContents() const override;
    void readAgain() override;

private:
    Scene sceneToKeepIn(const QString& path) const;
    void swapWith(StoredDraft& other);

    Draft draft_;
    StoredDraft stored_; ///< The last that was shown, for the next to share with.
    std::function<Scene()> asShown_;
};

/// The scene's title, or else its file's name.
QString titleOf(const Scene& scene, const QString& path);

} // namespace impulselab
