#pragma once

#include "gui/app/opened_file.h"
#include "gui/presenter/talk.h"
#include "gui/session/session.h"
#include "gui/theme/look.h"
#include "gui/widgets/work_dialog.h"
#include "lessons/model/lesson.h"

#include <QMainWindow>
#include <QPointer>
#include <QString>
#include <QWidget>
#include <memory>
#include <optional>

class QCloseEvent;
class QDragEnterEvent;
class QDropEvent;
class QMenu;
class QStackedWidget;
class QTabBar;

namespace impulselab {

class Authoring;
class CourseView;
class GalleryView;
class LessonBench;
class LessonPanel;
class Preferences;
class Presenter;
class ProgressStore;
class Sandbox;
class SandboxBench;
class Workbench;
class WorkshopView;

/// Wires the course, the lessons, the gallery, the sandbox and the workshop together. The lessons
/// and the sandbox have a session and a workbench each, so a visit to one costs the other nothing.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// That of the lesson or the sandbox, whichever was shown last.
    Session& session() const;
    Authoring& authoring() { return *authoring_; }
    Sandbox& sandbox() { return *sandbox_; }
    const std::vector<Lesson>& course() const { return course_; }

    /// Opens a scene, a film, a table, a lesson, a playlist, a bundle or a folder of results,
    /// asking first if that would lose work. A bad file gets a message, and nothing else changes.
    /// The file is read in the background, and `then` is called if it could be. A later call
    /// replaces this one.
    void openFile(const QString& path, const Action& then = {});

    /// The same, but it waits for the file, and throws the std::runtime_error in place of showing
    /// it.
    void loadFile(const QString& path);

    /// Tells the user why a file was not opened.
    void refuseFile(const QString& path, const QString& cause);

    /// By its place in course(). The page is counted among those of the path.
    void openLesson(int lesson, int page, CoursePath path = CoursePath::Engine);
    LessonPanel& lessonPanel() { return *lessonPanel_; }

    /// It is made when it is first shown, since that runs the student's program.
    WorkshopView& showWorkshop();

    /// Replaces the sandbox's scene without asking.
    void openScene(const Scene& scene, const QString& path = {});

    Presenter* present(Talk talk);

    /// The sandbox's scene, or the lesson from its page on, or else the whole course or gallery.
    Presenter* presentWhatIsOpen();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum Tab : std::uint8_t { CourseTab, GalleryTab, SandboxTab, WorkshopTab, EditorTab };

    Workbench& workbench() const;
    CourseView* newCourseView();
    QWidget* newLessonScreen();
    void addMenus();
    void fillFileMenu(QMenu& menu);
    void connectParts();
    void offerScene(const Scene& scene);
    void showFile(const QString& path, OpenedFile file);
    void offerSceneFile(const Scene& scene, const QString& path);
    void showScreen(Tab tab, QWidget* screen);
    void showSandbox();
    void showLesson();
    void showEditor();
    void openOwnLesson(const OpenedLesson& opened);
    void openPlaylist(const OpenedPlaylist& opened);
    QList<QAction*> newTeachersActions();
    void openCoursePage(const QString& link);
    void showTitle();
    void askForFile();
    void askForTwoShapes();
    void editPlaylist(const QString& path);
    void switchSide();

    std::vector<Lesson> course_;
    std::unique_ptr<BackgroundWork> loading_; ///< The course is read while the benches are built.
    Preferences* preferences_;
    std::optional<WithoutStyleSheet> building_{std::in_place};

    ProgressStore* progress_;

    QTabBar* tabs_;
    GalleryView* galleryView_;
    SandboxBench* sandboxBench_;
    LessonBench* lessonBench_;
    LessonPanel* lessonPanel_;
    std::unique_ptr<Sandbox> sandbox_;
    std::unique_ptr<Authoring> authoring_;
    QList<QAction*> forTeachers_;
    Workbench* lastBench_;
    QWidget* lessonScreen_;
    QWidget* sandboxScreen_;
    CourseView* courseView_;
    QStackedWidget* screens_;
    WorkshopView* workshop_ = nullptr;
    QWidget* workshopScreen_ = nullptr;
    QWidget* editorScreen_ = nullptr;
    QPointer<WorkDialog> opening_;
};

} // namespace impulselab
