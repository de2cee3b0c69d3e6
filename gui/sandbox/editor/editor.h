#pragma once

#include "gui/sandbox/editor/run_history.h"
#include "gui/sandbox/editor/scene_document.h"
#include "gui/sandbox/editor/snapping.h"

#include <QObject>
#include <QString>
#include <QWidget>

class QUndoStack;

namespace impulselab {

/// Keeps the session running the document's scene, and takes every change to either.
class Editor : public QObject {
    Q_OBJECT

public:
    /// Questions appear over `window`.
    Editor(Session& session, QWidget* window);

    Session& session() const { return session_; }
    SceneDocument& document() { return document_; }
    const Draft& draft() const { return document_.draft(); }
    QWidget* window() const { return window_; }
    Snapping& snapping() { return snapping_; }

    /// Replaces the document, and opens its scene in the session.
    void load(const Draft& draft, const QString& path);

    /// Whether it is on the screen, and so takes commands.
    bool isActive() const { return active_; }
    void setActive(bool active);

    /// Changes the starting state, and so restarts the run. If the change is refused, the user is
    /// told why and this returns false.
    bool changeStart(const QString& label, const SceneDocument::Change& change,
                     Document::Step step = Document::Step::Whole);

    /// Changes the start if the session is there, and otherwise the run. Until endDrag(), further
    /// changes join this one.
    void changeSettings(const QString& label, const Settings& settings);
    void endDrag(const QString& label);

    void useMomentAsStart();

    /// What is done to the run is undone first, since undoing a change to the start ends the run.
    QUndoStack& historyToUndo() { return run_.canUndo() ? run_ : document_.history(); }
    QUndoStack& historyToRedo() { return run_.canRedo() ? run_ : document_.history(); }

signals:
    /// The draft or its selection differs.
    void changed();
    void historyChanged();

private:
    void runDraft();
    void showSelection();

    Session& session_;
    QWidget* window_;
    SceneDocument document_;
    RunHistory run_;
    Snapping snapping_;
    std::string runningEnd_;
    bool active_ = false;
    bool isSelecting_ = false; ///< In the session, whose echo it must not take for a click.
};

} // namespace impulselab
