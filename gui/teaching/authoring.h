#pragma once

#include "engine/scene/scene.h"
#include "gui/documents/document_prompts.h"
#include "gui/teaching/editor/lesson_document.h"

class QLabel;
class QPushButton;

namespace impulselab {

class LessonEditor;
class Sandbox;

/// Starts and closes the lesson that is being written, and takes its pages from the sandbox.
class Authoring : public QObject {
    Q_OBJECT

public:
    Authoring(Sandbox& sandbox, QWidget* window);

    const LessonDocument& document() const { return document_; }
    DocumentPrompts& prompts() { return prompts_; }

    /// It is made when it is first wanted. The caller gives it a parent.
    LessonEditor& editor();

    /// For the top of the sandbox. It shows while a lesson is being written.
    QWidget* bar() const { return bar_; }

    // Each asks first, if it would lose work.
    void askForNewLesson();

    /// One of the course's, or one that was received, is copied.
    void edit(const QString& path);

    /// Of the sandbox's scene. It starts a lesson if none is being written.
    void makePage();

signals:
    void editorWanted();
    void sandboxWanted();
    void closed();

private:
    void showOpened();
    void goToSandbox(bool forNewPage);
    void changePageFromSandbox();
    void showBar();

    Sandbox& sandbox_;
    QWidget* window_;
    LessonDocument document_;
    DocumentPrompts prompts_;
    LessonEditor* editor_ = nullptr;
    QLabel* barWords_;
    QPushButton* change_;
    QPushButton* make_;
    QWidget* bar_ = nullptr;

    /// The scene of the page in hand as the sandbox first showed it, if it is there to be changed.
    std::optional<Scene> lent_;
};

} // namespace impulselab
