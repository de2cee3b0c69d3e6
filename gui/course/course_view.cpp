#include "gui/course/course_view.h"

#include "gui/course/report.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/files.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/cards.h"

#include <QDate>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QString>
#include <QToolButton>
#include <algorithm>

namespace impulselab {

namespace {

/// The lesson's first page, run until there is something to see.
Picture pictureOf(const Page& page) {
    constexpr double timeIn = 1.03;
    return {page.setup, page.setup.stop && !page.setup.start ? timeIn : 0, page.view,
            page.overlays != Overlays() || !page.drawings.empty()
                ? page.overlays
                : Overlays(Overlay::Impulses) | Overlay::Velocity | Overlay::Trails,
            page.drawings};
}

} // namespace

CourseView::CourseView(const std::vector<Lesson>& lessons, ProgressStore& progress, QWidget* parent)
    : QWidget(parent), lessons_(lessons), progress_(progress),
      resume_(newButton({}, "continue", "primary")) {
    for (int index = 0; index < std::ssize(lessons); ++index) {
        const Lesson& lesson = lessons[index];
        cards_.append(
            new Card(lesson.id, lesson.title, lesson.summary, pictureOf(lesson.pages.front())));
        cards_.back()->setSection(lesson.part);
        connect(cards_.back(), &QPushButton::clicked, this,
                [this, index] { emit lessonChosen(index, pageToResume(index)); });
    }
    resume_->setMinimumHeight(38);
    connect(resume_, &QPushButton::clicked, this,
            [this] { emit lessonChosen(lessonToResume(), pageToResume(lessonToResume())); });
    connect(&progress, &ProgressStore::changed, this, [this] {
        if (isVisible()) {
            showProgress();
        }
    });
    setLayout(newCardPage(tr("How a physics engine works"),
                          tr("Every picture and number here comes from a real engine, "
                             "slowed down so that you can watch it think."),
                          {resume_, newProgressButton()}, cards_));
}

void CourseView::showEvent(QShowEvent* /*event*/) {
    progress_.load();
    showProgress();
    resume_->setFocus();
}

QWidget* CourseView::newProgressButton() {
    auto* button = named(new QToolButton, "progress");
    button->setText(tr("Your progress"));
    button->setMinimumHeight(38);
    giveMenu(*button, new QMenu(button));
    button->menu()->addAction(tr("Export a report…"), this, &CourseView::exportReport);
    button->menu()->addAction(tr("Clear it…"), this, [this] {
        ask(this, tr("Clear your progress"),
            tr("This forgets every page that you have done, and every prediction."),
            {{tr("Clear it"), "clearProgress",
              [this] { progress_.update([](Progress& progress) { progress = {}; }); }},
             {tr("Cancel"), "cancel"}});
    });
    return button;
}

void CourseView::exportReport() {
    auto* name = named(new QLineEdit, "studentName");
    askInForm(this, tr("Export a report"), {{tr("Your name"), name}},
              tr("The report lists the pages that you have done, with your first predictions."),
              [this, name] {
                  askWhereToSave(this, tr("Export a report"), "report.pdf", "pdf",
                                 [this, student = name->text()](const QString& path) {
                                     try {
                                         saveFile(path, reportOf(progress_.progress(), student,
                                                                 QDate::currentDate()));
                                     } catch (const std::runtime_error& problem) {
                                         showWarning(this, tr("The report was not saved"),
                                                     problem.what());
                                     }
                                 });
              });
}

int CourseView::pageToResume(int lesson) const {
    const LessonRecord* record = progress_.progress().find(lessons_[lesson].id);
    return record != nullptr ? record->placeOfLastPage(lessons_[lesson]).value_or(0) : 0;
}

int CourseView::lessonToResume() const {
    const auto last = std::ranges::find(lessons_, progress_.progress().lastLesson, &Lesson::id);
    const LessonRecord* record = progress_.progress().find(progress_.progress().lastLesson);
    if (last == lessons_.end() || record == nullptr) {
        return 0;
    }
    return static_cast<int>((last - lessons_.begin() + (record->lastPage.isEmpty() ? 1 : 0)) %
                            std::ssize(lessons_));
}

void CourseView::showProgress() {
    for (int index = 0; index < cards_.size(); ++index) {
        const LessonRecord* record = progress_.progress().find(lessons_[index].id);
        const qsizetype pages = std::ssize(lessons_[index].pages);
        QString state = tr("%1 pages").arg(pages);
        if (record != nullptr) {
            state = record->finished
                        ? tr("✓ finished")
                        : tr("at page %1 of %2").arg(pageToResume(index) + 1).arg(pages);
        }
        cards_[index]->setCaption(tr("Lesson %1 · %2").arg(index + 1).arg(state));
    }
    const int lesson = lessonToResume();
    resume_->setText(progress_.progress().lastLesson.isEmpty()
                         ? tr("Start: %1").arg(lessons_[lesson].title)
                         : tr("Continue: %1, page %2")
                               .arg(lessons_[lesson].title)
                               .arg(pageToResume(lesson) + 1));
}

} // namespace impulselab
