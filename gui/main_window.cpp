#include "gui/main_window.h"

#include "gui/access/keyboard_focus.h"
#include "gui/access/shortcut_sheet.h"
#include "gui/canvas/canvas.h"
#include "gui/course/course_view.h"
#include "gui/course/lesson_panel.h"
#include "gui/editor/edit_menu.h"
#include "gui/menus/export_menu.h"
#include "gui/menus/view_menu.h"
#include "gui/panels/gallery_view.h"
#include "gui/panels/widgets.h"
#include "gui/panels/workbench.h"
#include "gui/presenter/playlist_dialog.h"
#include "gui/presenter/presenter.h"
#include "gui/sandbox.h"
#include "lessons/lesson_file.h"

#include <QAction>
#include <QApplication>
#include <QCloseEvent>
#include <QDir>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QKeySequence>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QScrollArea>
#include <QShortcut>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>
#include <algorithm>

namespace impulselab {
namespace {

constexpr int panelWidth = 340;

std::vector<Lesson> loadCourse() {
    std::vector<Lesson> course;
    std::ranges::transform(courseFiles(), std::back_inserter(course), loadLesson);
    return course;
}

QString fileIn(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : loading_(std::async(std::launch::async, loadCourse)), preferences_(new Preferences(*this)),
      session_(new Session(this)), comparison_(new Comparison(*session_, this)),
      progress_(new ProgressStore(this)), tabs_(named(new QTabBar, "mainTabs")),
      galleryView_(new GalleryView), workbench_(new Workbench(*session_, *comparison_)),
      lessonPanel_(new LessonPanel(*session_, *workbench_, *progress_)),
      sandbox_(std::make_unique<Sandbox>(*session_, *comparison_, *workbench_, this)),
      sidePanels_(new QStackedWidget), bench_(newBench()), course_(loading_.get()),
      courseView_(new CourseView(course_, *progress_)), screens_(new QStackedWidget) {
    resize(1280, 720);
    setAcceptDrops(true);
    screens_->addWidget(courseView_);
    screens_->addWidget(galleryView_);
    screens_->addWidget(bench_);
    setCentralWidget(screens_);

    addMenus();
    connectParts();
    showTitle();
    building_.reset();
    preferences_->restore();
    new KeyboardFocus(this);
    QTimer::singleShot(0, &sandbox_->files(), &SceneFiles::offerRecovery);
}

// The panels refer to the session and the sandbox, so they must go first, and hear no more.
MainWindow::~MainWindow() {
    lessonPanel_->leave();
    sandbox_->leave();
    sandbox_->editor().document().blockSignals(true);
    sandbox_->editor().blockSignals(true);
    delete screens_;
}

QWidget* MainWindow::newBench() {
    sidePanels_->addWidget(lessonPanel_);
    sidePanels_->addWidget(sandbox_->panel());
    followLook(this, [this] { sidePanels_->setMinimumWidth(magnified(panelWidth - 30, *this)); });

    auto* splitter = new QSplitter;
    splitter->addWidget(sidePanels_);
    splitter->addWidget(workbench_);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    remember(*splitter, "mainSplitter", {panelWidth, 2 * panelWidth});

    // With very large text on a small screen, scrolling is better than a window that does not fit.
    QScrollArea* scroller = named(scrolling(splitter), "benchScroller");
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    return scroller;
}

void MainWindow::addMenus() {
    tabs_->addTab(tr("Course"));
    tabs_->addTab(tr("Gallery"));
    tabs_->addTab(tr("Sandbox"));
    auto* menus = new QMenuBar;
    menus->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    fillFileMenu(*menus->addMenu(tr("&File")));
    menus->addMenu(
        new EditMenu(sandbox_->editor(), workbench_->canvas().camera(), *sandbox_->panel()));
    menus->addMenu(new ViewMenu(*preferences_, this));
    menus->addMenu(new ExportMenu(*session_, workbench_->canvas(), *lessonPanel_, this));
    QMenu* classroom = menus->addMenu(tr("&Present"));
    classroom->addAction(tr("&Present this"), Qt::Key_F5, this, &MainWindow::presentWhatIsOpen);
    classroom->addAction(tr("Play&list…"), this, [this] { editPlaylist({}); });
    menus->addMenu(tr("&Help"))->addAction(tr("&Keyboard shortcuts"), Qt::Key_F1, this, [this] {
        showShortcutSheet(this);
    });
    connect(new QShortcut(Qt::Key_F6, this), &QShortcut::activated, this, &MainWindow::switchSide);
    tabs_->setUsesScrollButtons(false);
    tabs_->setAccessibleName(tr("Screen"));

    auto* row = newRow({tabs_, menus}, 0, 0);
    row->insertStretch(1);
    row->setContentsMargins(8, 0, 4, 0);
    setMenuWidget(holding(row, "bar"));
}

void MainWindow::fillFileMenu(QMenu& menu) {
    SceneFiles& files = sandbox_->files();
    menu.addAction(tr("&New scene"), QKeySequence::New, this,
                   [this] { offerScene(Draft::newScene()); });
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::askForFile);
    QMenu* recent = named(menu.addMenu(tr("Open &recent")), "recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : SceneFiles::recent()) {
            recent->addAction(QDir::toNativeSeparators(path).replace('&', "&&"), this,
                              [this, path] { openFile(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu.addSeparator();
    for (QAction* action :
         {menu.addAction(tr("&Save the scene"), QKeySequence::Save, this,
                         [&files] { files.save(); }),
          menu.addAction(tr("Save the scene &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                         [&files] { files.saveAs(); })}) {
        action->setEnabled(false);
        connect(&sandbox_->editor(), &Editor::historyChanged, action,
                [this, action] { action->setEnabled(sandbox_->editor().isActive()); });
    }
    menu.addSeparator();
    menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::connectParts() {
    const auto showTab = [this](int tab) {
        if (tab == SandboxTab) {
            showSandbox();
        } else if (tab == GalleryTab) {
            showScreen(GalleryTab, galleryView_);
        } else if (tab == CourseTab) {
            showScreen(CourseTab, courseView_);
        }
    };
    // A click on "Course" in a lesson leads back to the list, though that tab is current already.
    connect(tabs_, &QTabBar::tabBarClicked, this, showTab);
    connect(tabs_, &QTabBar::currentChanged, this, showTab);

    connect(courseView_, &CourseView::lessonChosen, this, &MainWindow::openLesson);
    connect(galleryView_, &GalleryView::demoChosen, this, &MainWindow::openFile);
    connect(lessonPanel_, &LessonPanel::finished, this,
            [this] { showScreen(CourseTab, courseView_); });
    connect(
        progress_, &ProgressStore::troubled, this,
        [this](const QString& message) { showWarning(this, tr("Your progress"), message); },
        Qt::QueuedConnection);
    connect(lessonPanel_, &LessonPanel::sandboxRequested, this, [this] {
        Scene scene = session_->setup().scene;
        workbench_->presentation().writeInto(scene);
        offerScene(scene);
    });
    connect(&sandbox_->files(), &SceneFiles::recovered, this, &MainWindow::openScene);
    connect(&sandbox_->editor(), &Editor::historyChanged, this, &MainWindow::showTitle);
}

bool MainWindow::openFile(const QString& path) {
    const bool isBuiltIn = path.startsWith(':');
    try {
        if (isPlaylistFile(path)) {
            editPlaylist(path);
        } else if (isLessonFile(path)) {
            const Lesson lesson = loadLesson(inUsersLanguage(path));
            showLesson();
            lessonPanel_->open(lesson, 0, 0);
        } else {
            offerScene(loadSceneFile(path), isBuiltIn ? QString() : path);
        }
    } catch (const std::runtime_error& problem) {
        showWarning(this, tr("The file was not opened"), problem.what());
        return false;
    }
    if (!isBuiltIn) {
        SceneFiles::remember(path);
    }
    return true;
}

void MainWindow::openLesson(int lesson, int page) {
    showLesson();
    lessonPanel_->open(course_[lesson], lesson + 1, page);
}

void MainWindow::offerScene(const Scene& scene, const QString& path) {
    sandbox_->files().secureWork([this, scene, path] { openScene(scene, path); });
}

void MainWindow::openScene(const Scene& scene, const QString& path) {
    sandbox_->load(scene, path);
    showSandbox();
}

void MainWindow::showScreen(Tab tab, QWidget* screen) {
    if (screen != bench_) {
        session_->pause();
        sandbox_->leave();
        lessonPanel_->leave();
    }
    const QSignalBlocker quiet(tabs_);
    tabs_->setCurrentIndex(tab);
    screens_->setCurrentWidget(screen);
}

void MainWindow::showSandbox() {
    lessonPanel_->leave();
    sidePanels_->setCurrentWidget(sandbox_->panel());
    showScreen(SandboxTab, bench_);
    sandbox_->enter();
}

void MainWindow::showLesson() {
    sandbox_->leave();
    sidePanels_->setCurrentWidget(lessonPanel_);
    showScreen(CourseTab, bench_);
}

void MainWindow::showTitle() {
    const Document& document = sandbox_->editor().document();
    const bool isShown = sandbox_->editor().isActive();
    setWindowTitle(isShown
                       ? tr("%1[*] – Impulse Lab").arg(titleOf(document.scene(), document.path()))
                       : tr("Impulse Lab"));
    setWindowModified(isShown && document.hasUnsavedWork());
}

void MainWindow::askForFile() {
    askWhatToOpen(this, tr("Open"), SceneFiles::recent().value(0),
                  tr("Scenes, lessons and playlists (*.json *.md *.playlist);;All files (*)"),
                  [this](const QString& path) { openFile(path); });
}

void MainWindow::editPlaylist(const QString& path) {
    auto* dialog = new PlaylistDialog(path, this);
    connect(dialog, &PlaylistDialog::presentChosen, this,
            [this](const Talk& talk) { present(talk, 0); });
    dialog->open();
}

Presenter* MainWindow::present(Talk talk, int first) {
    session_->pause();
    QWidget* dialog = QApplication::activeModalWidget(); // It would keep the keys from a sibling.
    auto* presenter = new Presenter(std::move(talk), first, dialog != nullptr ? dialog : this);
    presenter->fillScreen();
    return presenter;
}

Presenter* MainWindow::presentWhatIsOpen() {
    if (lessonPanel_->isOpen()) {
        return present(talkOf(lessonPanel_->lesson()), lessonPanel_->pageIndex());
    }
    if (sandbox_->editor().isActive()) {
        return present(talkOf(sandbox_->asShown(), sandbox_->editor().document().path()), 0);
    }
    Playlist all = everythingBuiltIn();
    all.removeIf([this](const PlaylistItem& item) {
        return (item.kind == PlaylistItem::Kind::Demo) != (tabs_->currentIndex() == GalleryTab);
    });
    return present(talkOf(all), 0);
}

void MainWindow::switchSide() {
    if (workbench_->canvas().hasFocus()) {
        focusFirstIn(*sidePanels_);
    } else if (workbench_->canvas().isVisible()) {
        workbench_->canvas().setFocus(Qt::TabFocusReason);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // A box that is still being typed in gives up its value when it loses the focus.
    tabs_->setFocus();
    preferences_->store();
    const bool mustAsk = sandbox_->editor().document().hasUnsavedWork();
    event->setAccepted(!mustAsk);
    sandbox_->files().secureWork([this, mustAsk] {
        if (mustAsk) {
            close();
        }
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!fileIn(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    openFile(fileIn(*event));
}

} // namespace impulselab
