#pragma once

#include "lessons/lesson.h"

#include <QWidget>

class QPushButton;

namespace impulselab {

/// The first screen: a card with a picture for each lesson, and the way back in.
class CourseView : public QWidget {
    Q_OBJECT

public:
    explicit CourseView(const std::vector<Lesson>& lessons, QWidget* parent = nullptr);

    /// Where "Continue" leads.
    void setBookmark(int lesson, int page);

signals:
    void lessonChosen(int lesson, int page);

private:
    QStringList titles_;
    QPushButton* resume_;
    int lesson_ = 0;
    int page_ = 0;
};

} // namespace impulselab
