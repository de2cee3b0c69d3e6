#pragma once

#include "gui/course/lesson_watcher.h"
#include "gui/course/progress_store.h"
#include "gui/session/session.h"

#include <QWidget>
#include <functional>
#include <optional>

class QLabel;
class QPushButton;
class QScrollArea;

namespace impulselab {

class PageView;
class LessonBench;

/// Leads through a lesson, page by page, and notes the student's progress.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(LessonBench& workbench, ProgressStore& progress, QWidget* parent = nullptr);

    /// `number` is its place in the course, from 1, or 0 for a lesson from a file.
    void open(const Lesson& lesson, int number, int page);

    /// Stops following the session, which is about to show something else.
    void leave();

    bool isOpen() const { return view_ != nullptr; }
    const Lesson& lesson() const { return lesson_; }
    int pageIndex() const { return index_; }
    void showPage(int index);

    /// Takes the page's run to its stop at once, after "Show me" if `solved`.
    void playToEnd(bool solved);

signals:
    void sandboxRequested();
    void finished();

private:
    void closePage();
    void showDots();
    void showNextButton();
    void goOn();
    void reload(const Lesson& lesson);
    void record(const std::function<void(LessonRecord&)>& note);

    Session& session_;
    LessonBench& workbench_;
    ProgressStore& progress_;
    LessonWatcher watcher_;
    Lesson lesson_;
    int number_ = 0;
    int index_ = 0;
    std::optional<double> usersSpeed_; ///< While a page imposes its own.
    PageView* view_ = nullptr;

    QLabel* heading_;
    QWidget* dots_;
    QLabel* mistake_;
    QScrollArea* scroller_;
    QPushButton* sandbox_;
    QPushButton* back_;
    QPushButton* next_;
};

} // namespace impulselab
