#pragma once

#include "gui/comparison.h"
#include "lessons/lesson.h"

#include <QMainWindow>

class QStackedWidget;
class QTabBar;

namespace impulselab {

class CourseView;
class LessonPanel;
class SandboxPanel;
class Workbench;

/// Wires the course, the lessons and the sandbox to one session.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Session& session() { return *session_; }
    const std::vector<Lesson>& course() const { return course_; }

    /// Opens a scene or a lesson. A bad file gets a message, and nothing else changes.
    bool openFile(const QString& path);
    void openLesson(int lesson, int page);
    void openScene(const Scene& scene,
                   Overlays overlays = Overlays(Overlay::Velocity) | Overlay::Impulses);

private:
    enum Tab : std::uint8_t { CourseTab, SandboxTab };

    void addMenus();
    void connectParts();
    void showCourse();
    void showSandbox();
    void showBench(Tab tab, QWidget* panel);
    void askForFile();

    Session* session_;
    Comparison* comparison_;
    std::vector<Lesson> course_;
    std::optional<int> courseLesson_;   ///< Null while the lesson is one from a file.
    std::optional<Scene> sandboxScene_; ///< Kept while a lesson uses the session.
    QTabBar* tabs_;
    CourseView* courseView_;
    LessonPanel* lessonPanel_;
    SandboxPanel* sandboxPanel_;
    QStackedWidget* sidePanels_;
    Workbench* workbench_;
    QStackedWidget* screens_;
};

} // namespace impulselab
