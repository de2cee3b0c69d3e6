#include "tests/support/layout_faults.h"

#include "gui/course/lesson_panel.h"
#include "gui/presenter/presenter.h"
#include "gui/teaching/authoring.h"
#include "gui/teaching/editor/lesson_editor.h"
#include "gui/teaching/editor/page_form.h"
#include "gui/workshop/workshop_view.h"
#include "lessons/reading/lesson_file.h"
#include "tests/support/made_up_films/made_up_film.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QApplication>
#include <QComboBox>
#include <QCoreApplication>
#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>
#include <QSplitterHandle>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace impulselab::test {
namespace {

QString describe(const QWidget& widget) {
    return QString("%1 %2 \"%3\"")
        .arg(widget.metaObject()->className(), widget.objectName(),
             widget.property("text").toString().left(40));
}

bool isCutShort(const QWidget& widget) {
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
        return label->wordWrap() ? label->heightForWidth(label->width()) > label->height() ||
                                       label->minimumSizeHint().width() > label->width()
                                 : label->sizeHint().width() > label->width();
    }
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget)) {
        const auto* tool = qobject_cast<const QToolButton*>(button);
        const bool isIcon = tool != nullptr && tool->toolButtonStyle() == Qt::ToolButtonIconOnly &&
                            !tool->icon().isNull();
        return !isIcon &&
               button->fontMetrics().size(Qt::TextShowMnemonic, button->text()).width() + 4 >
                   button->width();
    }
    return (widget.inherits("QMenuBar") || widget.inherits("QTabBar")) &&
           widget.sizeHint().width() > widget.width();
}

bool sticksOut(const QWidget& widget) {
    const QWidget& parent = *widget.parentWidget();
    if (parent.objectName() == "qt_scrollarea_viewport") {
        // A panel may scroll in the ways that it offers, but the window as a whole must fit.
        const auto* area = qobject_cast<const QAbstractScrollArea*>(parent.parent());
        const bool isWindow = area != nullptr && area->objectName() == "benchScroller";
        const bool scrollsSideways = area != nullptr && area->horizontalScrollBar()->isVisible();
        return (widget.width() > parent.width() && (isWindow || !scrollsSideways)) ||
               (isWindow && widget.height() > parent.height());
    }
    return parent.layout() != nullptr && !parent.rect().contains(widget.geometry());
}

bool counts(const QWidget* widget) {
    return widget->isVisible() && !widget->isWindow() && !widget->geometry().isEmpty() &&
           !widget->inherits("impulselab::Glass") && widget->objectName() != "focusRing" &&
           !widget->inherits("QSplitterHandle") && !widget->inherits("QHeaderView");
}

/// It is made once, however many tours there are.
QString filmForTour() {
    static const QTemporaryDir folder;
    const QString path = folder.filePath("ball.mp4");
    if (!QFileInfo::exists(path)) {
        MadeUpFilm{.seconds = 1.6, .size = {180, 320}}.write(path);
    }
    return path;
}

void settle() {
    for (int round = 0; round < 5; ++round) {
        QCoreApplication::processEvents();
    }
}

} // namespace

QStringList layoutFaultsIn(const QWidget& window) {
    QStringList faults;
    QList<QWidget*> children = window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    children.removeIf(std::not_fn(counts));
    for (const QWidget* child : children) {
        if (isCutShort(*child) || sticksOut(*child)) {
            faults.append("clipped: " + describe(*child));
        }
        for (const QWidget* other : children) {
            if (other < child && window.layout() != nullptr &&
                other->geometry().intersects(child->geometry())) {
                faults.append(describe(*child) + " overlaps " + describe(*other));
            }
        }
        faults += layoutFaultsIn(*child);
    }
    return faults;
}

void tourScreens(WindowDriver& user, const std::function<void(const QString&, QWidget&)>& look) {
    MainWindow& window = user.window();
    const auto visit = [&](const QString& name) {
        window.session().pause();
        settle();
        QWidget* dialog = QApplication::activeModalWidget();
        look(name, dialog != nullptr ? *dialog : window);
        if (dialog != nullptr) {
            dialog->close();
            user.refocus();
        }
    };
    visit("course");
    user.find<QTabBar>("mainTabs").setCurrentIndex(1);
    visit("gallery");
    window.openLesson(3, 1);
    visit("question");
    window.openLesson(7, 2);
    window.lessonPanel().playToEnd(true);
    visit("axes");
    window.showWorkshop().showStage("overlap");
    visit("workshop");
    window.showWorkshop().showStage("step");
    user.click("playFilm");
    visit("whole step");
    user.click("startProject");
    visit("new project");

    window.authoring().edit(PROJECT_ROOT "/lessons/course/bounce/lesson.md");
    visit("lesson editor");
    user.choose("lessonPages", user.find<QComboBox>("lessonPages").itemText(1));
    user.find<PageForm>().setCurrentIndex(1);
    visit("question form");
    emit user.find<LessonEditor>().closeRequested();

    window.openScene(loadSceneFile(":/resources/scenes/ball-and-crates.json"));
    window.session().reset();
    user.arrange("Build");
    visit("editing");
    window.session().nextImpact();
    user.waitForPause();
    for (const auto& [arrangement, name] :
         {std::pair("Experiment", "bench"), {"Step", "sideTabs"}}) {
        user.arrange(arrangement);
        auto& tabs = user.find<QTabWidget>(name);
        for (int tab = tabs.count() - 1; tab >= 0; --tab) {
            tabs.setCurrentIndex(tab);
            visit(name + QString::number(tab));
        }
    }
    user.click("narrowPhase");
    visit("narrow");
    WindowDriver::key(Qt::CTRL | Qt::Key_T);
    visit("two shapes");
    WindowDriver::key(Qt::Key_F1);
    visit("shortcuts");
    window.openFile(PROJECT_ROOT "/tests/data/playlist-v1.playlist");
    visit("playlist");
    window.openFile(filmForTour());
    visit("film");
    Presenter* presenter = window.presentWhatIsOpen();
    presenter->showNormal();
    presenter->resize(window.size());
    visit("presenter");
}

} // namespace impulselab::test
