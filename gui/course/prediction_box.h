#pragma once

#include "lessons/playing/page_run.h"

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace impulselab {

/// Takes the student's prediction, and afterwards sets it beside what happened.
class PredictionBox : public QWidget {
    Q_OBJECT

public:
    explicit PredictionBox(const Prediction& prediction, QWidget* parent = nullptr);

    /// Fixes the guess, so that it cannot be changed once the run is seen.
    void showGuess(double guess);

    /// The run goes ahead with no guess.
    void showWaiting();
    void showVerdict(const PageRun& run, bool answerWasShown);

signals:
    void guessed(double guess);

private:
    void showInstead(const QString& markdown, const char* role);
    void addChoices();
    void addNumberBox(const NumberAnswer& answer);

    Prediction prediction_;
    QVBoxLayout* inputs_;
};

} // namespace impulselab
