#pragma once

#include "gui/course/progress_store.h"

#include <QList>
#include <QShowEvent>
#include <QWidget>
#include <vector>

class QPushButton;

namespace impulselab {

class Card;

/// The first screen: a card with a picture for each lesson, and the way back in.
class CourseView : public QWidget {
    Q_OBJECT

public:
    /// The lessons must outlive the view.
    CourseView(const std::vector<Lesson>& lessons, ProgressStore& progress,
               QWidget* parent = nullptr);

signals:
    void lessonChosen(int lesson, int page);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* newProgressButton();
    void showProgress();
    void exportReport();

    /// Where the student left it, or else 0.
    int pageToResume(int lesson) const;

    /// The one that was last open, or the next if that is finished.
    int lessonToResume() const;

    const std::vector<Lesson>& lessons_;
    ProgressStore& progress_;
    QList<Card*> cards_;
    QPushButton* resume_;
};

} // namespace impulselab
