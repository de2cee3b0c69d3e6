#pragma once

#include "gui/course/handle_tool.h"
#include "gui/session.h"
#include "lessons/page_run.h"
#include "lessons/progress.h"

#include <QWidget>
#include <functional>

namespace impulselab {

class Canvas;
class PageControls;
class PredictionBox;
class Prose;

/// One page of a lesson: its text, its controls, its prediction or task, and the feedback.
class PageView : public QWidget {
    Q_OBJECT

public:
    /// The page must outlive the view.
    PageView(const Page& page, const Glossary& glossary, Session& session, Canvas& canvas,
             QWidget* parent = nullptr);
    ~PageView() override;

    /// Opens the page's scene in the session, and follows the session from then on. Throws
    /// std::runtime_error.
    void start();

    const PageRun& run() const { return run_; }

    /// Runs the prediction without a guess, or solves the task.
    void showAnswer();

signals:
    /// The run may go ahead.
    void unlocked();
    void concluded();

    /// For a record that has no outcome yet.
    void achieved(const std::function<void(impulselab::PageRecord&)>& note);

    /// Something new has appeared that should be scrolled to.
    void revealed(QWidget* widget);

private:
    Prose* newProse(const char* name, const char* role, const Glossary& glossary);
    QWidget* newHelpRow();
    void moveHandle(const Draggable& handle, const PropertyValue& value);
    void predict(double guess);
    void testPrediction(double guess);
    void showNextHint();
    void replay();
    void observe(bool arrived);

    Session& session_;
    Canvas& canvas_;
    PageRun run_;
    HandleTool handles_;
    Prose* text_;
    PageControls* controls_;
    PredictionBox* prediction_ = nullptr;
    Prose* hint_;
    QWidget* help_;
    Prose* conclusion_;
    int hintsShown_ = 0;
    bool answerWasShown_ = false;
};

} // namespace impulselab
