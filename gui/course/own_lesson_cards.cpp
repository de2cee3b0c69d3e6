#include "gui/course/own_lesson_cards.h"

#include "gui/course/own_lessons.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/cards.h"
#include "lessons/reading/lesson_file.h"

#include <QAction>
#include <QDir>

namespace impulselab {
namespace {

/// The page, run until there is something to see.
Picture pictureOf(const Page& page) {
    constexpr double timeIn = 1.03;
    return {page.setup, page.setup.stop && !page.setup.start ? timeIn : 0, page.view,
            page.overlays != Overlays() || !page.drawings.empty()
                ? page.overlays
                : Overlays(Overlay::Impulses) | Overlay::Velocity | Overlay::Trails,
            page.drawings};
}

} // namespace

Card* newLessonCard(const Lesson& lesson) {
    Picture picture = pictureOf(lesson.pages.empty() ? Page() : lesson.pages.front());
    if (!lesson.isBuiltIn()) { // Its run could be slow, or fail.
        picture.setup.start.reset();
        picture.time = 0;
    }
    return new Card(lesson.id, lesson.title, lesson.summary, picture);
}

QString stateOf(const Lesson& lesson, const LessonRecord* record) {
    if (record == nullptr) {
        return lesson.pages.size() == 1 ? Words::tr("1 page")
                                        : Words::tr("%1 pages").arg(lesson.pages.size());
    }
    return record->finished ? Words::tr("✓ finished")
                            : Words::tr("at page %1 of %2")
                                  .arg(record->placeOfLastPage(lesson).value_or(0) + 1)
                                  .arg(lesson.pages.size());
}

OwnLessonCards::OwnLessonCards(const ProgressStore& progress, QWidget* parent)
    : QWidget(parent), progress_(progress) {
    setLayout(newColumn({}, 0, 0));
}

void OwnLessonCards::refresh() {
    QList<Card*> cards;
    for (const QString& file : ownLessons::files()) {
        cards.append(newCard(file));
    }
    clearWidgets(*layout());
    layout()->addWidget(newCardGrid(cards));
    setVisible(!cards.isEmpty());
}

Card* OwnLessonCards::newCard(const QString& file) {
    Reading reading = readLessonFile(inUsersLanguage(file));
    Lesson& lesson = reading.lesson;
    lesson.title = lesson.title.isEmpty() ? QFileInfo(file).fileName() : lesson.title;
    Progress known = progress_.progress();
    const LessonRecord& record = known.recordOf(lesson);

    Card* card = named(newLessonCard(lesson), "ownLesson");
    card->setSection(tr("Your lessons"));
    QStringList caption{lesson.part,
                        reading.faults.isEmpty()
                            ? stateOf(lesson, record.pages.isEmpty() ? nullptr : &record)
                            : tr("has mistakes")};
    caption.removeAll(QString());
    card->setCaption(caption.join(" · "));
    card->setToolTip("<p>" + tr("Right-click to edit it, or to take it off this list.") + "</p>");
    connect(card, &QPushButton::clicked, this,
            [this, file, isSound = reading.faults.isEmpty(),
             page = record.placeOfLastPage(lesson).value_or(0)] {
                emit isSound ? chosen(file, page) : editRequested(file);
            });
    card->setContextMenuPolicy(Qt::ActionsContextMenu);
    card->addAction(tr("Edit it"), this, [this, file] { emit editRequested(file); });
    card->addAction(tr("Take it off this list"), this, [this, file] {
        ownLessons::forget(file);
        refresh();
    });
    return card;
}

} // namespace impulselab
