#include "gui/app/main_window.h"
#include "gui/bench/lab_bench.h"

#include "gui/app/manual.h"
#include "gui/app/menus/export_menu.h"
#include "gui/app/menus/view_menu.h"
#include "gui/canvas/canvas.h"
#include "gui/course/course_view.h"
#include "gui/course/lesson_bench.h"
#include "gui/course/lesson_panel.h"
#include "gui/course/own_lessons.h"
#include "gui/presenter/playlist_dialog.h"
#include "gui/presenter/presenter.h"
#include "gui/sandbox/editor/edit_menu.h"
#include "gui/sandbox/editor/forms/typed_shapes.h"
#include "gui/sandbox/gallery_view.h"
#include "gui/sandbox/sandbox.h"
#include "gui/sandbox/sandbox_bench.h"
#include "gui/teaching/authoring.h"
#include "gui/teaching/class_view.h"
#include "gui/teaching/editor/lesson_editor.h"
#include "gui/user/chosen_path.h"
#include "gui/user/recent_files.h"
#include "gui/widgets/exporting.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/flow_layout.h"
#include "gui/widgets/keyboard_focus.h"
#include "gui/widgets/shortcut_sheet.h"
#include "gui/widgets/widgets.h"
#include "gui/workshop/workshop_view.h"
#include "lessons/files/file_kind.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"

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

std::unique_ptr<BackgroundWork> startLoading(std::vector<Lesson>& course) {
    auto loading = std::make_unique<BackgroundWork>();
    loading->compute(
        [](const Job&) {
            std::vector<Lesson> lessons;
            std::ranges::transform(courseFiles(), std::back_inserter(lessons),
                                   [](const QString& file) { return loadLesson(file); });
            return lessons;
        },
        [&course](std::vector<Lesson> lessons) { course = std::move(lessons); });
    return loading;
}

/// A scroll area would give contents that wrap all the height that they would like.
class LeastHeight : public QWidget {
public:
    explicit LeastHeight(QWidget* contents) { setLayout(newColumn({contents}, 0, 0)); }

    int heightForWidth(int width) const override { return layout()->minimumHeightForWidth(width); }
};

/// With very large text on a small screen, scrolling is better than a window that does not fit.
QWidget* screenOf(QWidget* contents) {
    QScrollArea* scroller = named(scrolling(new LeastHeight(contents)), "benchScroller");
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    return scroller;
}

bool isBuiltIn(const QString& path) {
    return path.startsWith(':');
}

QString fileIn(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : loading_(startLoading(course_)), preferences_(new Preferences(*this)),
      progress_(new ProgressStore(this)), tabs_(named(new QTabBar, "mainTabs")),
      galleryView_(new GalleryView), sandboxBench_(new SandboxBench(*new Session(this))),
      lessonBench_(new LessonBench(*new Session(this))),
      lessonPanel_(new LessonPanel(*lessonBench_, progress_)),
      sandbox_(std::make_unique<Sandbox>(*sandboxBench_, this)),
      authoring_(std::make_unique<Authoring>(*sandbox_, this)), forTeachers_(newTeachersActions()),
      lastBench_(sandboxBench_), lessonScreen_(newLessonScreen()),
      sandboxScreen_(screenOf(holding(newColumn({authoring_->bar(), sandboxBench_}, 0, 0)))),
      courseView_(newCourseView()), screens_(new QStackedWidget) {
    resize(1280, 720);
    setAcceptDrops(true);
    screens_->addWidget(courseView_);
    screens_->addWidget(galleryView_);
    screens_->addWidget(lessonScreen_);
    screens_->addWidget(sandboxScreen_);
    setCentralWidget(screens_);

    addMenus();
    connectParts();
    showTitle();
    building_.reset();
    preferences_->restore();
    new KeyboardFocus(this);
    QTimer::singleShot(0, this, [this] {
        sandbox_->prompts().offerRecovery();
        authoring_->prompts().offerRecovery();
    });
}

// The panels refer to the session and the sandbox, so they must go first, and hear no more.
MainWindow::~MainWindow() {
    lessonPanel_->leave();
    sandboxBench_->canvas().setTool(nullptr);
    sandbox_->editor().document().blockSignals(true);
    sandbox_->editor().blockSignals(true);
    authoring_->disconnect();
    delete screens_;
}

Workbench& MainWindow::workbench() const {
    return *lastBench_;
}

Session& MainWindow::session() const {
    return workbench().session();
}

CourseView* MainWindow::newCourseView() {
    loading_->waitUntil(QDeadlineTimer::Forever);
    if (course_.empty()) {
        throw std::runtime_error("the built-in course cannot be read; --check-lessons says why");
    }
    return new CourseView(course_, *progress_, forTeachers_);
}

QWidget* MainWindow::newLessonScreen() {
    followLook(this, [this] { lessonPanel_->setMinimumWidth(magnified(panelWidth - 30, *this)); });
    auto* splitter = new QSplitter;
    splitter->addWidget(lessonPanel_);
    splitter->addWidget(lessonBench_);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    remember(*splitter, "mainSplitter", {panelWidth, 2 * panelWidth});
    return screenOf(splitter);
}

void MainWindow::addMenus() {
    tabs_->addTab(tr("Course"));
    tabs_->addTab(tr("Gallery"));
    tabs_->addTab(tr("Sandbox"));
    tabs_->addTab(tr("Workshop"));
    auto* menus = new QMenuBar;
    menus->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    fillFileMenu(*menus->addMenu(tr("&File")));
    auto* edit = new EditMenu(sandbox_->editor(), sandboxBench_->canvas().camera(), *sandboxBench_);
    connect(edit, &EditMenu::tablePasted, sandbox_.get(), &Sandbox::offerTableText);
    menus->addMenu(edit);
    menus->addMenu(new ViewMenu(*preferences_, this));
    auto* exports =
        new ExportMenu([this]() -> Workbench& { return workbench(); }, *lessonPanel_, this);
    exports->addAction(tr("Your &report, to hand in…"), courseView_, &CourseView::exportReport);
    menus->addMenu(exports);
    QMenu* classroom = menus->addMenu(tr("&Present"));
    classroom->addAction(tr("&Present this"), Qt::Key_F5, this, &MainWindow::presentWhatIsOpen);
    classroom->addAction(tr("Play&list…"), this, [this] { editPlaylist({}); });
    QMenu* help = menus->addMenu(tr("&Help"));
    help->addAction(tr("The &manual"), Qt::SHIFT | Qt::Key_F1, this, [this] {
        auto* manual = findChild<Manual*>();
        manual = manual == nullptr ? new Manual(this) : manual;
        manual->show();
        manual->activateWindow();
    });
    help->addAction(tr("&Keyboard shortcuts"), Qt::Key_F1, this,
                    [this] { showShortcutSheet(this); });
    connect(new QShortcut(Qt::Key_F6, this), &QShortcut::activated, this, &MainWindow::switchSide);
    tabs_->setUsesScrollButtons(false);
    tabs_->setAccessibleName(tr("Screen"));

    // In a narrow window the menus get a row of their own.
    auto* atRight = newRow({menus}, 0, 0);
    atRight->insertStretch(0);
    QWidget* rest = holding(atRight);
    rest->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* row = new FlowLayout({tabs_, rest}, 0);
    row->setContentsMargins(8, 0, 4, 0);
    setMenuWidget(holding(row, "bar"));
}

void MainWindow::fillFileMenu(QMenu& menu) {
    DocumentPrompts& prompts = sandbox_->prompts();
    menu.addAction(tr("&New scene"), QKeySequence::New, this, [this] {
        sandbox_->prompts().askToSaveChanges([this] {
            openScene(Draft::newScene());
            sandboxBench_->arrange(Arrangement::Build);
        });
    });
    menu.addAction(tr("&Test two shapes…"), Qt::CTRL | Qt::Key_T, this,
                   &MainWindow::askForTwoShapes);
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::askForFile);
    menu.addAction(tr("Type or paste &measurements…"), Qt::CTRL | Qt::Key_M, this,
                   [this] { sandbox_->offerTableText({}); });
    QMenu* recent = named(menu.addMenu(tr("Open &recent")), "recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            recent->addAction(QDir::toNativeSeparators(path).replace('&', "&&"), this,
                              [this, path] { openFile(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu.addSeparator();
    for (QAction* action :
         {menu.addAction(tr("&Save the scene"), QKeySequence::Save, this,
                         [&prompts] { prompts.save(); }),
          menu.addAction(tr("Save the scene &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                         [&prompts] { prompts.saveAs(); })}) {
        action->setEnabled(false);
        connect(&sandbox_->editor(), &Editor::historyChanged, action,
                [this, action] { action->setEnabled(sandbox_->editor().isActive()); });
    }
    menu.addSeparator();
    menu.addActions(forTeachers_);
    QAction* edit = menu.addAction(tr("&Edit this lesson"), this, [this] {
        authoring_->edit(lessonPanel_->lesson().files.value(0));
    });
    QAction* makePage = menu.addAction(tr("Make this scene a lesson's &page"), authoring_.get(),
                                       &Authoring::makePage);
    connect(&menu, &QMenu::aboutToShow, this, [this, edit, makePage] {
        edit->setEnabled(lessonPanel_->isOpen());
        makePage->setEnabled(sandbox_->editor().isActive());
    });
    menu.addSeparator();
    menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

QList<QAction*> MainWindow::newTeachersActions() {
    return {addAction(tr("New &lesson…"), authoring_.get(), &Authoring::askForNewLesson),
            addAction(tr("Open a &class's results…"), this,
                      [this] {
                          askForFolder(this, tr("The folder of a class's results"),
                                       [this](const QString& folder) { openFile(folder); });
                      }),
            addAction(tr("Paste st&udents' results…"), this, [this] {
                auto* view = new ClassView({}, {}, this);
                view->open();
                view->pasteIfCopied();
            })};
}

void MainWindow::connectParts() {
    const auto showTab = [this](int tab) {
        if (tab == SandboxTab) {
            showSandbox();
        } else if (tab == EditorTab) {
            showEditor();
        } else if (tab == WorkshopTab) {
            showWorkshop();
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
    connect(courseView_, &CourseView::fileChosen, this, [this](const QString& file, int page) {
        openFile(file, [this, page] {
            if (lessonPanel_->isOpen() && page < std::ssize(lessonPanel_->lesson().pages)) {
                lessonPanel_->showPage(page);
            }
        });
    });
    connect(courseView_, &CourseView::editRequested, authoring_.get(), &Authoring::edit);
    connect(authoring_.get(), &Authoring::editorWanted, this, &MainWindow::showEditor);
    connect(authoring_.get(), &Authoring::sandboxWanted, this, &MainWindow::showSandbox);
    connect(authoring_.get(), &Authoring::closed, this, [this] {
        if (tabs_->currentIndex() == EditorTab) {
            showScreen(CourseTab, courseView_);
        }
        tabs_->removeTab(EditorTab);
    });
    connect(galleryView_, &GalleryView::demoChosen, this,
            [this](const QString& file) { openFile(file); });
    connect(lessonPanel_, &LessonPanel::finished, this,
            [this] { showScreen(CourseTab, courseView_); });
    connect(lessonPanel_, &LessonPanel::handInRequested, courseView_, &CourseView::exportReport,
            Qt::QueuedConnection);
    connect(
        progress_, &ProgressStore::troubled, this,
        [this](const QString& message) { showWarning(this, tr("Your progress"), message); },
        Qt::QueuedConnection);
    connect(lessonPanel_, &LessonPanel::sandboxRequested, this, [this] {
        Scene scene = lessonBench_->session().setup().scene;
        lessonBench_->presentation().writeInto(scene);
        offerScene(scene);
    });
    connect(lessonPanel_, &LessonPanel::workshopRequested, this,
            [this](const std::string& stage) { showWorkshop().showStage(stage); });
    connect(sandbox_.get(), &Sandbox::wanted, this, &MainWindow::showSandbox);
    connect(sandbox_.get(), &Sandbox::fileWanted, this, &MainWindow::askForFile);
    connect(&sandbox_->editor().document(), &SceneDocument::recovered, this,
            &MainWindow::openScene);
    connect(&sandbox_->editor(), &Editor::historyChanged, this, &MainWindow::showTitle);
}

void MainWindow::openFile(const QString& path, const Action& then) {
    if (opening_ != nullptr) {
        opening_->dismiss();
    }
    opening_ = new WorkDialog(this, tr("Opening “%1”…").arg(QFileInfo(path).fileName()),
                              [this, path](const QString& cause) { refuseFile(path, cause); });
    opening_->compute(
        [path, received = ownLessons::receivedFolder()](const Job& job) {
            return readFileToOpen(path, received, job);
        },
        [this, path, then](OpenedFile file) {
            if (const auto failure = failureOf([&] { showFile(path, std::move(file)); })) {
                refuseFile(path, *failure);
            } else if (then) {
                then();
            }
        });
}

void MainWindow::loadFile(const QString& path) {
    showFile(path, readFileToOpen(path, ownLessons::receivedFolder()));
}

void MainWindow::refuseFile(const QString& path, const QString& cause) {
    if (QFileInfo(path).isDir()) {
        showWarning(this, tr("A class's results"), cause);
    } else if (kindOfFile(path) == FileKind::LessonFile && QFileInfo(path).isFile()) {
        ask(this, tr("The file was not opened"), cause,
            {{tr("Mend it in the editor"), "mendLesson", [this, path] { authoring_->edit(path); }},
             {tr("Close"), "cancel"}});
    } else {
        showWarning(this, tr("The file was not opened"), cause);
    }
}

void MainWindow::showFile(const QString& path, OpenedFile file) {
    if (auto* results = std::get_if<ClassResults>(&file)) {
        (new ClassView(std::move(*results), path, this))->open();
        return;
    }
    if (auto* table = std::get_if<TableSource>(&file)) {
        sandbox_->offerTable(std::move(*table));
    } else if (const auto* film = std::get_if<OpenedFilm>(&file)) {
        sandbox_->offerFilm(path, film->facts);
    } else if (const auto* lesson = std::get_if<OpenedLesson>(&file)) {
        openOwnLesson(*lesson);
    } else if (const auto* playlist = std::get_if<OpenedPlaylist>(&file)) {
        openPlaylist(*playlist);
    } else {
        offerSceneFile(std::get<Scene>(file), path);
    }
    if (!isBuiltIn(path)) {
        addRecentFile(path);
    }
}

void MainWindow::openLesson(int lesson, int page, CoursePath path) {
    showLesson();
    lessonPanel_->open(course_[lesson], page, path);
}

void MainWindow::openOwnLesson(const OpenedLesson& opened) {
    showLesson();
    lessonPanel_->open(opened.lesson, 0);
    if (!opened.lesson.isBuiltIn()) {
        ownLessons::remember(opened.path, opened.lesson.id);
    }
}

void MainWindow::openPlaylist(const OpenedPlaylist& opened) {
    for (const auto& [lesson, path] : opened.receivedLessons) {
        ownLessons::remember(path, lesson.id);
    }
    if (!opened.receivedLessons.isEmpty()) {
        courseView_->showOwnLessons();
    }
    editPlaylist(opened.path);
}

void MainWindow::showEditor() {
    if (editorScreen_ == nullptr) {
        editorScreen_ = screenOf(&authoring_->editor());
        screens_->addWidget(editorScreen_);
    }
    if (tabs_->count() == EditorTab) {
        tabs_->addTab(tr("Lesson editor"));
    }
    showScreen(EditorTab, editorScreen_);
}

void MainWindow::openCoursePage(const QString& link) {
    if (const std::optional<CoursePage> page = findCoursePage(link)) {
        const auto lesson = std::ranges::find(course_, page->lesson, &Lesson::id);
        openLesson(static_cast<int>(lesson - course_.begin()), page->index);
    }
}

WorkshopView& MainWindow::showWorkshop() {
    if (workshop_ == nullptr) {
        workshop_ =
            new WorkshopView(*progress_, [this] { return sandbox_->editor().draft().scene; });
        workshopScreen_ = screenOf(workshop_);
        screens_->addWidget(workshopScreen_);
        connect(workshop_, &WorkshopView::pageRequested, this, &MainWindow::openCoursePage);
        connect(workshop_, &WorkshopView::stepRequested, this,
                [this](const Scene& scene, Phase phase, int step) {
                    sandbox_->prompts().askToSaveChanges([this, scene, phase, step] {
                        showSandbox();
                        sandbox_->stepThrough(scene, phase, step);
                    });
                });
    }
    showScreen(WorkshopTab, workshopScreen_);
    return *workshop_;
}

void MainWindow::offerScene(const Scene& scene) {
    sandbox_->prompts().askToSaveChanges([this, scene] { openScene(scene); });
}

void MainWindow::offerSceneFile(const Scene& scene, const QString& path) {
    if (sandbox_->editor().document().hasUnsavedWork()) {
        // It is then read again, since the answer may be to save to this very file.
        sandbox_->prompts().askToSaveChanges([this, path] { openFile(path); });
    } else {
        openScene(scene, isBuiltIn(path) ? QString() : path);
    }
}

void MainWindow::openScene(const Scene& scene, const QString& path) {
    showSandbox();
    sandbox_->load(scene, path);
}

void MainWindow::showScreen(Tab tab, QWidget* screen) {
    if (tab != SandboxTab) {
        sandboxBench_->session().pause();
    }
    if (tab == SandboxTab || screen != lessonScreen_) {
        lessonBench_->session().pause();
        lessonPanel_->leave();
    }
    sandbox_->editor().setActive(tab == SandboxTab);
    const QSignalBlocker quiet(tabs_);
    tabs_->setCurrentIndex(tab);
    screens_->setCurrentWidget(screen);
}

void MainWindow::showSandbox() {
    lastBench_ = sandboxBench_;
    showScreen(SandboxTab, sandboxScreen_);
    sandboxBench_->canvas().setFocus();
}

void MainWindow::showLesson() {
    lastBench_ = lessonBench_;
    showScreen(CourseTab, lessonScreen_);
}

void MainWindow::showTitle() {
    const Document& document = sandbox_->editor().document();
    const bool isShown = sandbox_->editor().isActive();
    setWindowTitle(isShown ? tr("%1[*] – Impulse Lab").arg(document.title()) : tr("Impulse Lab"));
    setWindowModified(isShown && document.hasUnsavedWork());
}

void MainWindow::askForFile() {
    askWhatToOpen(
        this, tr("Open"), recentFiles().value(0),
        tr("Scenes, films, tables, lessons and playlists (*.json *.mp4 *.m4v *.mov *.avi *.webm "
           "*.mkv *.csv *.xlsx *.tsv *.txt *.dat *.zip *.md *.playlist *.impulselab)"),
        [this](const QString& path) { openFile(path); });
}

void MainWindow::askForTwoShapes() {
    askForShapes(this, [this](const Scene& scene) {
        sandbox_->prompts().askToSaveChanges([this, scene] {
            showSandbox();
            sandbox_->testShapes(scene);
        });
    });
}

void MainWindow::editPlaylist(const QString& path) {
    auto* dialog = new PlaylistDialog(path, this);
    connect(dialog, &PlaylistDialog::presentChosen, this,
            [this](const Talk& talk) { present(talk); });
    dialog->open();
}

Presenter* MainWindow::present(Talk talk) {
    session().pause();
    QWidget* dialog = QApplication::activeModalWidget(); // It would keep the keys from a sibling.
    auto* presenter = new Presenter(std::move(talk), dialog != nullptr ? dialog : this);
    presenter->fillScreen();
    return presenter;
}

Presenter* MainWindow::presentWhatIsOpen() {
    if (const LessonDocument& written = authoring_->document();
        tabs_->currentIndex() == EditorTab) {
        if (const Lesson lesson = written.draft().read().lesson; !lesson.pages.empty()) {
            return present(Talk(lesson, written.page()));
        }
    }
    if (lessonPanel_->isOpen()) {
        return present(Talk(lessonPanel_->lesson(), lessonPanel_->pageIndex()));
    }
    if (sandbox_->editor().isActive()) {
        const std::optional<ChartData> sweep = sandboxBench_->labBench().sweepOnShow();
        Presenter* presenter =
            present(Talk(sandbox_->asShown(), sandbox_->editor().document().path(),
                         sandboxBench_->canvas().annotations().measures,
                         sandbox_->editor().draft().film, sandboxBench_->canvas().footage()));
        if (sweep) {
            presenter->showSweep(*sweep);
        }
        return presenter;
    }
    const Playlist all = builtInItems(
        tabs_->currentIndex() == GalleryTab ? galleryFiles() : courseFiles(chosenPath()));
    return present(Talk(all));
}

void MainWindow::switchSide() {
    if (workbench().canvas().hasFocus()) {
        focusFirstIn(lastBench_ == lessonBench_ ? *lessonPanel_ : sandboxBench_->side());
    } else if (workbench().canvas().isVisible()) {
        workbench().canvas().setFocus(Qt::TabFocusReason);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // A box that is still being typed in gives up its value when it loses the focus.
    tabs_->setFocus();
    preferences_->store();
    if (isExporting(*this)) {
        event->ignore();
        ask(this, tr("An export is not finished"),
            tr("A file is still being exported. If you close now, it will not be saved."),
            {{tr("Close without it"), "dropExport",
              [this] {
                  cancelExports(*this);
                  close();
              }},
             {tr("Wait for it"), "cancel"}});
        return;
    }
    if (authoring_->document().hasUnsavedWork()) {
        event->ignore();
        authoring_->prompts().askToSaveChanges([this] { close(); });
        return;
    }
    const bool mustAsk = sandbox_->editor().document().hasUnsavedWork();
    event->setAccepted(!mustAsk);
    sandbox_->prompts().askToSaveChanges([this, mustAsk] {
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
