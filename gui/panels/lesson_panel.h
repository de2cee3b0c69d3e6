#pragma once

#include "gui/session.h"
#include "lessons/lesson.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;

namespace impulselab {

class PageView;

/// Leads through a lesson, page by page.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    explicit LessonPanel(Session& session, QWidget* parent = nullptr);

    void open(const Lesson& lesson, const QString& heading, int page);

    /// Stops following the session, which is about to show something else.
    void leave();

signals:
    void pageShown(const impulselab::Page& page, int index);
    void lockChanged(bool awaitsPrediction);
    void sandboxRequested();
    void finished();

private:
    void showPage(int index);
    void showNextButton();

    Session& session_;
    Lesson lesson_;
    int index_ = 0;
    PageView* view_ = nullptr;
    QLabel* heading_;
    QLabel* dots_;
    QScrollArea* scroller_;
    QPushButton* sandbox_;
    QPushButton* back_;
    QPushButton* next_;
};

} // namespace impulselab
