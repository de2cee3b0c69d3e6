#pragma once

#include "gui/course/progress_store.h"

#include <QWidget>

namespace impulselab {

class Card;

/// With a picture of its first page.
Card* newLessonCard(const Lesson& lesson);

/// Such as "8 pages" or "at page 3 of 8". The record may be null.
QString stateOf(const Lesson& lesson, const LessonRecord* record);

/// "Your lessons". It takes no room while there are none.
class OwnLessonCards : public QWidget {
    Q_OBJECT

public:
    explicit OwnLessonCards(const ProgressStore& progress, QWidget* parent = nullptr);

    void refresh();

signals:
    void chosen(const QString& file, int page);
    void editRequested(const QString& file);

private:
    Card* newCard(const QString& file);

    const ProgressStore& progress_;
};

} // namespace impulselab
