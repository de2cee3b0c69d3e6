#pragma once

#include "gui/sandbox/editor/files/stored_draft.h"

#include <QObject>
#include <QString>
#include <QUndoStack>
#include <functional>

namespace impulselab {

/// The scene that is being edited, with its history and the file that it belongs in.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Step : std::uint8_t {
        Whole,
        OfADrag,  ///< Joins the entry before it, until endDrag().
        OfASlider ///< The same, but on its own it is just playing with a demo, and no work to lose.
    };

    using Change = std::function<void(Draft&)>;

    explicit Document(QObject* parent = nullptr);

    const Draft& draft() const { return draft_; }
    const Scene& scene() const { return draft_.scene; }
    QUndoStack& history() { return history_; }

    /// Absolute; empty until it has been saved.
    const QString& path() const { return path_; }
    bool hasUnsavedWork() const;

    /// Starts a new history.
    void load(const Draft& draft, const QString& path);
    void markSaved(const QString& path);
    void markUnsaved();

    /// Throws SceneError if the result would be no valid scene, and then changes nothing.
    void edit(const QString& label, const Change& change, Step step = Step::Whole);
    void endDrag() { ++dragNumber_; }

    /// This is no entry in the history.
    void select(const Selection& selection);

signals:
    void edited();
    void selectionChanged();

    /// The path, or whether there is unsaved work, may have changed.
    void statusChanged();

private:
    class Entry;

    void swapWith(StoredDraft& other);
    void forgetOldest();

    Draft draft_;
    StoredDraft stored_; ///< The last that was shown, for the next to share with.
    QString path_;
    QUndoStack history_;
    int dragNumber_ = 0;
};

} // namespace impulselab
