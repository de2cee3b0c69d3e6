#include "gui/panels/course_view.h"

#include "gui/panels/widgets.h"

#include "gui/panels/cards.h"
#include <QPushButton>
#include <QScrollArea>

namespace impulselab {
namespace {

/// The lesson's first page, run until there is something to see.
Picture pictureOf(const Page& page) {
    constexpr double timeIn = 1.03;
    return {page.setup, page.setup.stop ? timeIn : 0, page.view,
            page.overlays != Overlays()
                ? page.overlays
                : Overlays(Overlay::Impulses) | Overlay::Velocity | Overlay::Trails};
}

} // namespace

CourseView::CourseView(const std::vector<Lesson>& lessons, QWidget* parent)
    : QWidget(parent), resume_(newButton({}, "continue", "primary")) {
    QList<Card*> cards;
    for (int index = 0; index < std::ssize(lessons); ++index) {
        const Lesson& lesson = lessons[index];
        titles_.append(lesson.title);
        cards.append(
            new Card(lesson.id, lesson.title, lesson.summary, pictureOf(lesson.pages.front())));
        cards.back()->setCaption(
            tr("Lesson %1 · %2 pages").arg(index + 1).arg(lesson.pages.size()));
        connect(cards.back(), &QPushButton::clicked, this,
                [this, index] { emit lessonChosen(index, 0); });
    }
    resume_->setText(tr("Start: %1").arg(titles_.value(0)));
    resume_->setMinimumHeight(38);
    connect(resume_, &QPushButton::clicked, this, [this] { emit lessonChosen(lesson_, page_); });

    setLayout(newCardPage(tr("How a physics engine works"),
                          tr("Every picture and number here comes from a real engine, "
                             "slowed down so that you can watch it think."),
                          {resume_}, cards));
}

void CourseView::setBookmark(int lesson, int page) {
    lesson_ = lesson;
    page_ = page;
    resume_->setText(tr("Continue: %1, page %2").arg(titles_.value(lesson)).arg(page + 1));
}

} // namespace impulselab
