#include "gui/course/course_view.h"

#include "gui/course/report.h"
#include "gui/user/chosen_path.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/files.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/cards.h"
#include "lessons/reading/built_in.h"

#include <QButtonGroup>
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
    : QWidget(parent), lessons_(lessons), progress_(progress), path_(chosenPath()),
      cards_(holding(newColumn({}, 0, 0))), resume_(newButton({}, "continue", "primary")) {
    resume_->setMinimumHeight(38);
    connect(resume_, &QPushButton::clicked, this, [this] { resume(placeToResume()); });
    connect(&progress, &ProgressStore::changed, this, [this] {
        if (isVisible()) {
            showProgress();
        }
    });
    setLayout(newCardPage(tr("How a physics engine works"),
                          tr("Every picture and number here comes from a real engine, "
                             "slowed down so that you can watch it think."),
                          {resume_, newProgressButton()}, {newPathButtons(), cards_}));
    showPath(path_);
}

QWidget* CourseView::newPathButtons() {
    auto* group = new QButtonGroup(this);
    QHBoxLayout* row = newRow({}, 0, 14);
    for (const auto& [path, name, title, summary] :
         {std::tuple(CoursePath::Physics, "physicsPath", tr("Physics"),
                     tr("Motion, energy, momentum and spin. There is no code.")),
          {CoursePath::Engine, "enginePath", tr("Building an engine"),
           tr("From a moving point to an engine of your own, written in the workshop.")}}) {
        auto* button = new Card(name, title, summary);
        button->setCheckable(true);
        button->setChecked(path == path_);
        group->addButton(button);
        row->addWidget(button, 1);
        connect(button, &QPushButton::toggled, this, [this, chosen = path](bool isOn) {
            if (isOn) {
                choosePath(chosen);
                showPath(chosen);
            }
        });
    }
    return holding(row);
}

void CourseView::showPath(CoursePath path) {
    path_ = path;
    stops_.clear();
    QList<Card*> cards;
    for (const FileGroup& group : courseGroups(path)) {
        for (const QString& file : group.files) {
            const auto lesson = std::ranges::find(lessons_, nameOfCourseFile(file), &Lesson::id);
            auto* card = new Card(lesson->id, lesson->title, lesson->summary,
                                  pictureOf(lesson->pages.front()));
            card->setSection(group.title);
            connect(card, &QPushButton::clicked, this,
                    [this, place = static_cast<int>(cards.size())] { resume(place); });
            cards.append(card);
            stops_.push_back(
                {static_cast<int>(lesson - lessons_.begin()), onPath(*lesson, path), card});
        }
    }
    clearWidgets(*cards_->layout());
    cards_->layout()->addWidget(newCardGrid(cards));
    showProgress();
}

void CourseView::resume(int place) {
    emit lessonChosen(stops_[place].index, pageToResume(place), path_);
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

int CourseView::pageToResume(int place) const {
    const Lesson& lesson = stops_[place].lesson;
    const LessonRecord* record = progress_.progress().find(lesson.id);
    return record != nullptr ? record->placeOfLastPage(lesson).value_or(0) : 0;
}

int CourseView::placeToResume() const {
    const Progress& progress = progress_.progress();
    const auto last = std::ranges::find(stops_, progress.lastLesson,
                                        [](const Stop& stop) { return stop.lesson.id; });
    const LessonRecord* record = progress.find(progress.lastLesson);
    if (last != stops_.end() && record != nullptr) {
        return static_cast<int>((last - stops_.begin() + (record->lastPage.isEmpty() ? 1 : 0)) %
                                std::ssize(stops_));
    }
    const auto unfinished = std::ranges::find_if(stops_, [&](const Stop& stop) {
        return progress.find(stop.lesson.id) == nullptr || !progress.find(stop.lesson.id)->finished;
    });
    return static_cast<int>((unfinished - stops_.begin()) % std::ssize(stops_));
}

void CourseView::showProgress() {
    for (int place = 0; place < std::ssize(stops_); ++place) {
        const LessonRecord* record = progress_.progress().find(stops_[place].lesson.id);
        const qsizetype pages = std::ssize(stops_[place].lesson.pages);
        QString state = tr("%1 pages").arg(pages);
        if (record != nullptr) {
            state = record->finished
                        ? tr("✓ finished")
                        : tr("at page %1 of %2").arg(pageToResume(place) + 1).arg(pages);
        }
        stops_[place].card->setCaption(tr("Lesson %1 · %2").arg(place + 1).arg(state));
    }
    const int place = placeToResume();
    const QString& title = stops_[place].lesson.title;
    resume_->setText(progress_.progress().lastLesson.isEmpty()
                         ? tr("Start: %1").arg(title)
                         : tr("Continue: %1, page %2").arg(title).arg(pageToResume(place) + 1));
}

} // namespace impulselab
