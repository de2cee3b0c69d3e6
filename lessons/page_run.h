#pragma once

#include "lessons/lesson.h"

namespace impulselab {

/// What one student has done on one page. It has no widgets: the window and the checker both play
/// setup() themselves, and report each move to observe().
class PageRun {
public:
    explicit PageRun(const Page& page) : page_(&page), setup_(page.setup) {}

    const Page& page() const { return *page_; }

    /// The page's own, with the student's changes.
    const Setup& setup() const { return setup_; }

    double valueOf(const Slider& slider);
    void set(const Slider& slider, double value);

    /// Makes the changes that solve the page's task.
    void applySolution();

    bool awaitsPrediction() const { return page_->prediction && !guess_; }

    /// The index of a choice, or the number itself. Only the first guess counts.
    void predict(double guess);
    std::optional<double> guess() const { return guess_; }
    bool guessedRight() const;

    /// `arrived` says that the run has just reached the setup's stop.
    void observe(const Moment& moment, bool arrived);

    /// The prediction has been tested, or the task done.
    bool isConcluded() const { return concluded_; }

    /// With its values as they were at the deciding moment.
    const QString& conclusion() const { return conclusion_; }
    double measured() const { return measured_; }

private:
    const Page* page_;
    Setup setup_;
    std::optional<double> guess_;
    bool concluded_ = false;
    QString conclusion_;
    double measured_ = 0;
};

} // namespace impulselab
