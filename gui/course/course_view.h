#pragma once

#include "gui/course/progress_store.h"

#include <QList>
#include <QShowEvent>
#include <QWidget>
#include <vector>

class QPushButton;

namespace impulselab {

class Card;
class OwnLessonCards;

/// The first screen: two paths, a card with a picture for each lesson, and the way back in.
class CourseView : public QWidget {
    Q_OBJECT

public:
    /// The lessons must outlive the view.
    CourseView(const std::vector<Lesson>& lessons, ProgressStore& progress,
               const QList<QAction*>& forTeachers, QWidget* parent = nullptr);

    void showOwnLessons();
    void exportReport();

signals:
    void lessonChosen(int lesson, int page, impulselab::CoursePath path);
    void fileChosen(const QString& file, int page);
    void editRequested(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* newPathButtons();
    QWidget* newProgressButton();
    void showPath(CoursePath path);
    void resume(int place);
    void showProgress();

    // A place is counted along the path that is shown.

    /// Where the student left it, or else 0.
    int pageToResume(int place) const;

    /// The one that was last open, or the next if that is finished.
    int placeToResume() const;

    struct Stop {
        int index; ///< In the whole course.
        Lesson lesson;
        Card* card;
    };

    const std::vector<Lesson>& lessons_;
    ProgressStore& progress_;
    CoursePath path_;
    std::vector<Stop> stops_;
    OwnLessonCards* own_;
    QWidget* cards_;
    QPushButton* resume_;
};

} // namespace impulselab
