#pragma once

#include "gui/sandbox/film/dialog/marking_view.h"

#include <QElapsedTimer>

class QDoubleSpinBox;
class QLabel;
class QSlider;
class QToolButton;

namespace impulselab {

class TrimStrip;

/// The controls below a film's picture, which play it, move through it and trim it.
class FilmScrubber : public QWidget {
    Q_OBJECT

public:
    FilmScrubber(FilmTracking& tracking, MarkingView& view);

    /// Returns false for a key that means nothing here.
    bool useKey(const QKeyEvent& event);
    void pause() { setPlaying(false); }

private:
    using Trim = void (FilmTracking::*)(double);

    QDoubleSpinBox* newTrimBox(const char* name, const QString& purpose, Trim trim);
    double timeShown() const { return tracking_.video()->times().at(view_.frame()); }
    void trimAt(Trim trim, double time);
    void setPlaying(bool isPlaying);
    void advance();
    void goToFrame(int frame);
    void goToTime(double time);
    void leaveBoxes();
    void showVideo();
    void showFrame();
    void showTrim();

    FilmTracking& tracking_;
    MarkingView& view_;
    QToolButton* play_;
    QSlider* slider_;
    QLabel* clock_;
    TrimStrip* strip_;
    QDoubleSpinBox* from_;
    QDoubleSpinBox* to_;
    QTimer ticker_;
    QElapsedTimer sincePlay_;
    double timeAtPlay_ = 0;
};

} // namespace impulselab
