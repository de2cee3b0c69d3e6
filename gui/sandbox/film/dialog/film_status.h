#pragma once

#include "gui/sandbox/film/dialog/film_review.h"
#include "gui/sandbox/film/dialog/film_tracking.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace impulselab {

/// Shows how far the work on a film has got, and then its result. A result is always shown together
/// with the doubts about it.
class FilmStatus : public QWidget {
    Q_OBJECT

public:
    FilmStatus(FilmTracking& tracking, const FilmReview& review);

    void refresh();

    /// It stays until the next refresh.
    void showFailure(const QString& cause);

private:
    QString titleOfWork() const;

    FilmTracking& tracking_;
    const FilmReview& review_;
    QLabel* work_;
    QProgressBar* progress_;
    QPushButton* stop_;
    QLabel* result_;
    QLabel* doubts_;
    QLabel* nextStep_;
    QLabel* details_;
    QPushButton* otherPart_;
    QString spoken_;
};

} // namespace impulselab
