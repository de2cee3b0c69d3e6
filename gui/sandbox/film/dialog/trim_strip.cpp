#include "gui/sandbox/film/dialog/trim_strip.h"

#include "gui/sandbox/film/dialog/markings_painter.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"
#include "gui/widgets/screen_reader.h"

#include <QMouseEvent>

namespace impulselab {
namespace {

/// Half as wide as a slider's handle, so that the strip lines up with the slider above it.
constexpr int widthOfTrimHandle = 7;

} // namespace

TrimStrip::TrimStrip(FilmTracking& tracking) : tracking_(tracking) {
    setObjectName("filmStrip");
    setAccessibleName(tr("The track against time, and the part of the film that is kept"));
    setToolTip(tr("Drag a handle to trim the film, or press I or O at its first or last frame"));
    readAsPicture(*this);
    setMouseTracking(true);
    followLook(this, [this] {
        setFixedHeight(magnified(62, *this));
        redraw();
    });
    connect(&tracking, &FilmTracking::videoChanged, this, &TrimStrip::redraw);
    connect(&tracking, &FilmTracking::changed, this, [this] {
        if (tracking_.tracker()) {
            redraw();
        }
        update();
    });
}

void TrimStrip::setTime(double time) {
    time_ = time;
    update();
}

void TrimStrip::redraw() {
    contents_ = {};
    update();
}

void TrimStrip::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

QRectF TrimStrip::plotArea() const {
    const int handle = magnified(widthOfTrimHandle, *this);
    return rect().adjusted(handle, 0, -handle, 0);
}

double TrimStrip::pixelOf(double time) const {
    const VideoPart whole = tracking_.wholeSpan();
    return plotArea().left() + plotArea().width() * (time - whole.from) / (whole.to - whole.from);
}

void TrimStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(plotArea(), theme::paper());
    if (!tracking_.video()) {
        return;
    }
    if (contents_.isNull()) {
        contents_ = QPixmap(size() * devicePixelRatioF());
        contents_.setDevicePixelRatio(devicePixelRatioF());
        contents_.fill(Qt::transparent);
        QPainter contents(&contents_);
        contents.setClipRect(plotArea());
        if (tracking_.tracker()) {
            paintTracks(contents);
        } else if (tracking_.hasOverview()) {
            paintPictures(contents);
        }
    }
    painter.drawPixmap(0, 0, contents_);
    paintHandles(painter);
    painter.fillRect(QRectF(pixelOf(time_) - 0.75, 0, 1.5, height()), theme::ink());
}

void TrimStrip::paintPictures(QPainter& painter) const {
    constexpr int mostPictures = 10;
    const Video& video = *tracking_.video();
    const VideoPart whole = tracking_.wholeSpan();
    const double seconds = (whole.to - whole.from) / mostPictures;
    const QSizeF room(plotArea().width() / mostPictures, height());
    const QSize size = video.pictureSize().scaled(room.toSize(), Qt::KeepAspectRatio);
    for (int i = 0; i < mostPictures; ++i) {
        const double time = whole.from + (i + 0.5) * seconds;
        painter.drawImage(
            QPointF(pixelOf(time) - size.width() / 2.0, (height() - size.height()) / 2.0),
            video.picture(video.frameNearest(time), size));
    }
}

/// A ball's height is drawn, and how far across the picture anything else is. The part that is
/// trimmed off is drawn too, so that the user can see where to put a handle back.
void TrimStrip::paintTracks(QPainter& painter) const {
    const Markings& markings = tracking_.markings();
    const bool isBall = markings.subject == FilmSubject::Ball;
    std::vector<std::vector<Vec2>> curves;
    double lowest = std::numeric_limits<double>::max();
    double highest = std::numeric_limits<double>::lowest();
    for (const MarkedThing& thing : markings.things) {
        const TrackReadings readings =
            readingsOf(thing.track, *tracking_.video(), tracking_.tracker()->steadying());
        for (const Vec2 point : curves.emplace_back(isBall ? readings.heights : readings.across)) {
            lowest = std::min(lowest, point.y);
            highest = std::max(highest, point.y);
        }
    }
    const double dot = magnified(2, *this);
    const int heightOfTitle = magnified(15, *this);
    const double scale = (height() - heightOfTitle - 3 * dot) / std::max(1.0, highest - lowest);
    for (int i = 0; i < std::ssize(curves); ++i) {
        const QColor colour = colourOfMarks(i, theme::current());
        for (const Vec2 point : curves[i]) {
            const double y = height() - 2 * dot - (point.y - lowest) * scale;
            painter.fillRect(QRectF(pixelOf(point.x) - dot / 2, y - dot / 2, dot, dot), colour);
        }
    }
    painter.setFont(theme::textFont(magnified(11, *this)));
    painter.setPen(theme::softInk());
    painter.drawText(plotArea().adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignTop,
                     isBall ? tr("height against time") : tr("position against time"));
}

void TrimStrip::paintHandles(QPainter& painter) const {
    const QRectF area = plotArea();
    const double left = pixelOf(tracking_.keptSpan().from);
    const double right = pixelOf(tracking_.keptSpan().to);
    const QColor veil = theme::withAlpha(theme::rule(), 0.75);
    painter.fillRect(QRectF(area.topLeft(), QPointF(left, area.bottom())), veil);
    painter.fillRect(QRectF(QPointF(right, 0), area.bottomRight()), veil);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::accent());
    for (const double start : {left - area.left(), right}) {
        const QRectF handle(start, 0, area.left(), height());
        painter.drawRoundedRect(handle, 2, 2);
        painter.fillRect(QRectF(handle.center().x() - 0.5, 0.35 * height(), 1, 0.3 * height()),
                         theme::paper());
    }
}

TrimStrip::Held TrimStrip::heldAt(double pixel) const {
    const double handle = plotArea().left();
    const double toStart = std::abs(pixelOf(tracking_.keptSpan().from) - handle / 2 - pixel);
    const double toEnd = std::abs(pixelOf(tracking_.keptSpan().to) + handle / 2 - pixel);
    if (std::min(toStart, toEnd) > 1.5 * handle) {
        return Held::Cursor;
    }
    return toStart < toEnd ? Held::Start : Held::End;
}

void TrimStrip::mousePressEvent(QMouseEvent* event) {
    if (tracking_.video()) {
        held_ = heldAt(event->position().x());
        if (held_ == Held::Cursor) {
            mouseMoveEvent(event);
        }
    }
}

void TrimStrip::mouseMoveEvent(QMouseEvent* event) {
    if (!tracking_.video()) {
        return;
    }
    const double pixel = event->position().x();
    if (event->buttons() == Qt::NoButton) {
        setCursor(heldAt(pixel) == Held::Cursor ? Qt::ArrowCursor : Qt::SizeHorCursor);
        return;
    }
    const VideoPart whole = tracking_.wholeSpan();
    const double time =
        std::lerp(whole.from, whole.to, (pixel - plotArea().left()) / plotArea().width());
    if (held_ == Held::Start) {
        tracking_.trimStart(time);
    } else if (held_ == Held::End) {
        tracking_.trimEnd(time);
    }
    emit timeChosen(time);
}

void TrimStrip::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tracking_.finishEdit();
}

} // namespace impulselab
