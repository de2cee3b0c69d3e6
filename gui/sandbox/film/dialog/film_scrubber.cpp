#include "gui/sandbox/film/dialog/film_scrubber.h"

#include "gui/sandbox/film/dialog/trim_strip.h"
#include "gui/widgets/widgets.h"

#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QSlider>
#include <QToolButton>

namespace impulselab {
namespace {

constexpr int framesOfLongStep = 10;

} // namespace

FilmScrubber::FilmScrubber(FilmTracking& tracking, MarkingView& view)
    : tracking_(tracking), view_(view), play_(named(new QToolButton, "filmPlay")),
      slider_(named(new QSlider(Qt::Horizontal), "filmFrame")),
      clock_(named(new QLabel, "filmClock")), strip_(new TrimStrip(tracking)),
      from_(newTrimBox("filmFrom", tr("The start of the part that is kept"),
                       &FilmTracking::trimStart)),
      to_(newTrimBox("filmTo", tr("The end of the part that is kept"), &FilmTracking::trimEnd)) {
    play_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    play_->setToolTip(tr("Play or pause (Space). Left and Right move by one frame"));
    slider_->setAccessibleName(tr("Frame"));
    slider_->setPageStep(framesOfLongStep);
    slider_->setFocusPolicy(Qt::TabFocus);
    const auto titled = [](const QString& title, QWidget* box) {
        return holding(newColumn({newLabel(title, "caption"), box}, 0, 2));
    };
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->addWidget(play_, 0, 0);
    grid->addWidget(slider_, 0, 1);
    grid->addWidget(clock_, 0, 2);
    grid->addWidget(titled(tr("Keep from"), from_), 1, 0, Qt::AlignVCenter);
    grid->addWidget(strip_, 1, 1);
    grid->addWidget(titled(tr("Keep until"), to_), 1, 2, Qt::AlignVCenter);
    grid->setColumnStretch(1, 1);
    setEnabled(false);
    pause();

    ticker_.setTimerType(Qt::PreciseTimer);
    connect(&ticker_, &QTimer::timeout, this, &FilmScrubber::advance);
    connect(play_, &QToolButton::clicked, this, [this] { setPlaying(!ticker_.isActive()); });
    connect(slider_, &QSlider::valueChanged, this, &FilmScrubber::goToFrame);
    connect(strip_, &TrimStrip::timeChosen, this, &FilmScrubber::goToTime);
    // After the mouse has been used here, the keys should work on the picture and not in a box.
    connect(play_, &QToolButton::pressed, this, &FilmScrubber::leaveBoxes);
    connect(slider_, &QSlider::sliderPressed, this, &FilmScrubber::leaveBoxes);
    connect(strip_, &TrimStrip::timeChosen, this, &FilmScrubber::leaveBoxes);
    connect(&view, &MarkingView::changed, this, &FilmScrubber::showFrame);
    connect(&view, &MarkingView::touched, this, &FilmScrubber::pause);
    connect(&tracking, &FilmTracking::videoChanged, this, &FilmScrubber::showVideo);
    connect(&tracking, &FilmTracking::changed, this, &FilmScrubber::showTrim);
}

QDoubleSpinBox* FilmScrubber::newTrimBox(const char* name, const QString& purpose, Trim trim) {
    auto* box = named(new QDoubleSpinBox, name);
    box->setAccessibleName(purpose);
    box->setToolTip(purpose);
    box->setSuffix(" s");
    box->setKeyboardTracking(false);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, trim](double time) { trimAt(trim, time); });
    return box;
}

void FilmScrubber::trimAt(Trim trim, double time) {
    goToTime(time);
    (tracking_.*trim)(time);
    tracking_.finishEdit();
}

void FilmScrubber::leaveBoxes() {
    if (!play_->hasFocus()) {
        view_.setFocus();
    }
}

void FilmScrubber::showVideo() {
    pause();
    const bool isOverview = tracking_.stage() == FilmTracking::Stage::ChoosingPart;
    play_->setEnabled(!isOverview);
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, tracking_.video()->frameCount() - 1);
    for (QDoubleSpinBox* box : {from_, to_}) {
        const QSignalBlocker quietBox(box);
        box->setRange(tracking_.wholeSpan().from, tracking_.wholeSpan().to);
        box->setSingleStep(isOverview ? 1 : 0.05);
    }
}

void FilmScrubber::showFrame() {
    if (tracking_.video()) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(view_.frame());
        clock_->setText(tr("%1 s").arg(QLocale().toString(timeShown(), 'f', 3)));
        strip_->setTime(timeShown());
    }
}

void FilmScrubber::showTrim() {
    setEnabled(tracking_.stage() != FilmTracking::Stage::Reading);
    if (tracking_.video()) {
        const VideoPart kept = tracking_.keptSpan();
        for (const auto& [box, time] : {std::pair(from_, kept.from), std::pair(to_, kept.to)}) {
            // The end of a search must not wipe out what is being typed.
            if (std::abs(box->value() - time) > 0.005) {
                const QSignalBlocker quiet(box);
                box->setValue(time);
            }
        }
    }
}

void FilmScrubber::goToFrame(int frame) {
    pause();
    view_.showFrame(frame);
}

void FilmScrubber::goToTime(double time) {
    goToFrame(tracking_.video()->frameNearest(time));
}

void FilmScrubber::setPlaying(bool isPlaying) {
    constexpr int millisecondsBetweenLooks = 8;
    play_->setText(isPlaying ? tr("Pause") : tr("Play"));
    if (!isPlaying) {
        ticker_.stop();
        return;
    }
    const VideoPart kept = tracking_.keptSpan();
    const bool isAtEnd = view_.frame() >= tracking_.video()->frameNearest(kept.to);
    timeAtPlay_ = isAtEnd ? kept.from : std::max(kept.from, timeShown());
    sincePlay_.start();
    ticker_.start(millisecondsBetweenLooks);
}

/// It follows the clock, so a slow computer skips frames.
void FilmScrubber::advance() {
    const double end = tracking_.keptSpan().to;
    const double time = timeAtPlay_ + static_cast<double>(sincePlay_.elapsed()) / 1000;
    if (const int frame = tracking_.video()->frameNearest(std::min(time, end));
        frame != view_.frame()) {
        view_.showFrame(frame);
    }
    if (time >= end) {
        pause();
    }
}

bool FilmScrubber::useKey(const QKeyEvent& event) {
    static const std::map<int, int> steps{{Qt::Key_Left, -1},
                                          {Qt::Key_Right, 1},
                                          {Qt::Key_PageUp, -framesOfLongStep},
                                          {Qt::Key_PageDown, framesOfLongStep}};
    if (!isEnabled()) {
        return false;
    }
    const int key = event.key();
    if (steps.contains(key)) {
        goToFrame(view_.frame() + steps.at(key));
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        goToTime(key == Qt::Key_Home ? tracking_.keptSpan().from : tracking_.keptSpan().to);
    } else if (key == Qt::Key_Space) {
        play_->click();
    } else if (key == Qt::Key_I || key == Qt::Key_O) {
        trimAt(key == Qt::Key_I ? &FilmTracking::trimStart : &FilmTracking::trimEnd, timeShown());
    } else {
        return false;
    }
    return true;
}

} // namespace impulselab
