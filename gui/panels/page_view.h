#pragma once

#include "gui/session.h"
#include "lessons/page_run.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace impulselab {

class PredictionBox;
class ValueSlider;

/// One page of a lesson: its text, its sliders, its prediction or task, and the feedback.
class PageView : public QWidget {
    Q_OBJECT

public:
    /// The page must outlive the view.
    PageView(const Page& page, Session& session, QWidget* parent = nullptr);

    /// Opens the page's scene in the session, and follows the session from then on.
    void start();

    const PageRun& run() const { return run_; }

signals:
    void predicted();
    void concluded();

    /// Something new has appeared that should be scrolled to.
    void revealed(QWidget* widget);

private:
    QWidget* newSlider(const Slider& slider);
    QWidget* newHelpRow();
    void predict(double guess);
    void showNextHint();
    void showSolution();
    void replay();
    void observe(bool arrived);

    Session& session_;
    PageRun run_;
    QLabel* text_;
    PredictionBox* prediction_ = nullptr;
    QList<ValueSlider*> sliders_;
    QLabel* hint_;
    QWidget* help_;
    QLabel* conclusion_;
    int hintsShown_ = 0;
};

} // namespace impulselab
