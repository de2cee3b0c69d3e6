#pragma once

#include "workshop/grading/result.h"
#include "workshop/stages/film.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QPushButton;
class QSlider;

namespace impulselab {

class ChartView;
class FilmPicture;

/// Plays a scene as the student's engine ran it, beside ours, over a chart of both energies.
class FilmView : public QWidget {
    Q_OBJECT

public:
    explicit FilmView(QWidget* parent = nullptr);

    /// It starts to play.
    void showOutcome(const workshop::FilmCase& asked, const workshop::Outcome& outcome);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void setPlaying(bool playing);
    void showStep(int step);

    FilmPicture* yours_;
    FilmPicture* ours_;
    QPushButton* play_;
    QSlider* time_;
    ChartView* chart_;
    double dt_ = 1;
    QTimer ticks_;
    QElapsedTimer clock_;
    int startedAt_ = 0;
};

} // namespace impulselab
