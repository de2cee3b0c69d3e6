#include "gui/main_window.h"

#include "gui/panels/course_view.h"
#include "gui/panels/lesson_panel.h"
#include "gui/panels/sandbox_panel.h"
#include "gui/panels/widgets.h"
#include "gui/panels/workbench.h"
#include "lessons/lesson_file.h"

#include <QFileDialog>
#include <QMenuBar>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace impulselab {
namespace {

constexpr int panelWidth = 320;

std::vector<Lesson> loadCourse() {
    std::vector<Lesson> course;
    std::ranges::transform(courseFiles(), std::back_inserter(course), loadLesson);
    return course;
}

} // namespace

MainWindow::MainWindow()
    : session_(new Session(this)), comparison_(new Comparison(*session_, this)),
      course_(loadCourse()), tabs_(named(new QTabBar, "mainTabs")),
      courseView_(new CourseView(course_)), lessonPanel_(new LessonPanel(*session_)),
      sandboxPanel_(new SandboxPanel(*session_, *comparison_)), sidePanels_(new QStackedWidget),
      workbench_(new Workbench(*session_, *comparison_)), screens_(new QStackedWidget) {
    setWindowTitle(tr("Impulse Lab"));
    resize(1280, 720);
    sidePanels_->addWidget(lessonPanel_);
    sidePanels_->addWidget(sandboxPanel_);
    sidePanels_->setMinimumWidth(panelWidth - 30);
    auto* bench = new QSplitter;
    bench->addWidget(sidePanels_);
    bench->addWidget(workbench_);
    bench->setHandleWidth(1);
    bench->setChildrenCollapsible(false);
    bench->setStretchFactor(1, 1);
    bench->setSizes({panelWidth, width() - panelWidth});
    screens_->addWidget(courseView_);
    screens_->addWidget(bench);
    setCentralWidget(screens_);
    addMenus();
    connectParts();
}

// The panels refer to the session, so they must go before it does.
MainWindow::~MainWindow() {
    delete screens_;
}

void MainWindow::addMenus() {
    tabs_->addTab(tr("Course"));
    tabs_->addTab(tr("Sandbox"));
    auto* menus = new QMenuBar;
    menus->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    QMenu* file = menus->addMenu(tr("&File"));
    file->addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::askForFile);
    file->addAction(tr("&Quit"), QKeySequence::Quit, this, &QWidget::close);

    auto* row = newRow({tabs_, menus}, 0, 0);
    row->insertStretch(1);
    row->setContentsMargins(8, 0, 4, 0);
    setMenuWidget(holding(row, "bar"));
}

void MainWindow::connectParts() {
    // A click on "Course" in a lesson leads back to the list, though that tab is current already.
    const auto showTab = [this](int tab) { tab == SandboxTab ? showSandbox() : showCourse(); };
    connect(tabs_, &QTabBar::currentChanged, this, showTab);
    connect(tabs_, &QTabBar::tabBarClicked, this, [this](int tab) {
        if (tab == CourseTab) {
            showCourse();
        }
    });
    connect(courseView_, &CourseView::lessonChosen, this, &MainWindow::openLesson);
    connect(lessonPanel_, &LessonPanel::pageShown, this, [this](const Page& page, int index) {
        workbench_->arrangeFor(page);
        if (courseLesson_) {
            courseView_->setBookmark(*courseLesson_, index);
        }
    });
    connect(lessonPanel_, &LessonPanel::finished, this, [this] {
        if (courseLesson_) {
            courseView_->setBookmark((*courseLesson_ + 1) % static_cast<int>(course_.size()), 0);
        }
        showCourse();
    });
    connect(lessonPanel_, &LessonPanel::lockChanged, workbench_, &Workbench::setLocked);
    connect(lessonPanel_, &LessonPanel::sandboxRequested, this, &MainWindow::openScene);
    connect(sandboxPanel_, &SandboxPanel::lossesRequested, this, [this] {
        workbench_->showLosses();
        session_->reset();
        session_->play();
    });
    connect(sandboxPanel_, &SandboxPanel::fileRequested, this, &MainWindow::askForFile);
    connect(sandboxPanel_, &SandboxPanel::exampleChosen, this, &MainWindow::openFile);
}

bool MainWindow::openFile(const QString& path) {
    try {
        if (path.endsWith(".md", Qt::CaseInsensitive)) {
            const Lesson lesson = loadLesson(path);
            courseLesson_.reset();
            showBench(CourseTab, lessonPanel_);
            lessonPanel_->open(lesson, lesson.title, 0);
        } else {
            openScene(loadSceneFile(path));
        }
        return true;
    } catch (const std::runtime_error& problem) {
        showWarning(this, tr("The file was not opened"), problem.what());
        return false;
    }
}

void MainWindow::openLesson(int lesson, int page) {
    courseLesson_ = lesson;
    showBench(CourseTab, lessonPanel_);
    lessonPanel_->open(course_[lesson],
                       tr("Lesson %1: %2").arg(lesson + 1).arg(course_[lesson].title), page);
}

void MainWindow::openScene(const Scene& scene, Overlays overlays) {
    const auto firstMoving = std::ranges::find(scene.bodies, BodyType::Dynamic, &BodySpec::type);
    lessonPanel_->leave();
    session_->open({.scene = scene,
                    .selected = firstMoving == scene.bodies.end()
                                    ? noBody
                                    : static_cast<BodyId>(firstMoving - scene.bodies.begin())});
    session_->setStepSize(StepSize::Phase);
    showBench(SandboxTab, sandboxPanel_);
    const Presentation presentation = Presentation::of(scene);
    workbench_->arrangeForSandbox(overlays, presentation);
    if (!presentation.problem.isEmpty()) {
        emit session_->notice(presentation.problem);
    }
    if (presentation.plays) {
        session_->play();
    }
}

void MainWindow::showCourse() {
    session_->pause();
    const QSignalBlocker quiet(tabs_);
    tabs_->setCurrentIndex(CourseTab);
    screens_->setCurrentWidget(courseView_);
}

void MainWindow::showSandbox() {
    if (sidePanels_->currentWidget() == sandboxPanel_) {
        showBench(SandboxTab, sandboxPanel_);
    } else {
        openScene(sandboxScene_ ? Scene(*sandboxScene_)
                                : loadSceneFile(SandboxPanel::exampleFiles().front()));
    }
}

void MainWindow::showBench(Tab tab, QWidget* panel) {
    if (sidePanels_->currentWidget() == sandboxPanel_) {
        sandboxScene_ = session_->setup().scene;
    }
    const QSignalBlocker quiet(tabs_);
    tabs_->setCurrentIndex(tab);
    sidePanels_->setCurrentWidget(panel);
    screens_->setCurrentIndex(1);
}

void MainWindow::askForFile() {
    auto* dialog = new QFileDialog(this, tr("Open a scene or a lesson"), {},
                                   tr("Scenes and lessons (*.json *.md);;All files (*)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::openFile);
    dialog->open();
}

} // namespace impulselab
