#include "gui/workbench/timeline_bar.h"

#include "gui/theme/look.h"
#include "gui/theme/theme.h"
#include "lessons/text/number_text.h"

#include <QMouseEvent>
#include <QPainter>

namespace impulselab {

TimelineBar::TimelineBar(Session& session, QWidget* parent)
    : QAbstractSlider(parent), session_(session) {
    setOrientation(Qt::Horizontal);
    setAccessibleName(tr("Timeline"));
    setToolTip(
        tr("Drag to go back in time. Ticks above are impacts, and marks below are your changes."));
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(28);
    setPageStep(60);
    connect(&session, &Session::changed, this, &TimelineBar::refresh);
    connect(this, &QAbstractSlider::valueChanged, &session, &Session::seek);
}

void TimelineBar::refresh() {
    const Timeline& timeline = session_.playback().timeline();
    const QSignalBlocker quiet(this);
    setRange(0, static_cast<int>(timeline.furthestStep()));
    setValue(static_cast<int>(timeline.step()));
    update();
}

bool TimelineBar::showsLength() const {
    return width() > magnified(170, *this);
}

QRectF TimelineBar::track() const {
    return {16, height() / 2.0 - 2, width() - 16.0 - (showsLength() ? magnified(70, *this) : 16),
            4};
}

double TimelineBar::xOn(const QRectF& line, std::int64_t step) const {
    return line.left() + line.width() * static_cast<double>(step) / std::max(1, maximum());
}

void TimelineBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::panel());
    const QRectF line = track();
    const double now = xOn(line, value());
    painter.fillRect(line, theme::rule());
    painter.fillRect(QRectF(line.topLeft(), QPointF(now, line.bottom())), theme::accent());

    const Timeline& timeline = session_.playback().timeline();
    const auto& log = timeline.log().impacts();
    const auto pixelOf = [&](const LoggedImpact& logged) { return qRound(xOn(line, logged.step)); };
    for (auto tick = log.begin(); tick != log.end();
         tick = std::ranges::upper_bound(tick, log.end(), pixelOf(*tick), {}, pixelOf)) {
        painter.fillRect(pixelOf(*tick), qRound(line.top()) - 7, 1, 6,
                         theme::colourOf(Meaning::Impulse));
    }
    const EditLog& edits = timeline.edits();
    for (const auto& [step, changes] :
         std::ranges::subrange(edits.begin(), edits.upper_bound(maximum()))) {
        painter.fillRect(qRound(xOn(line, step)) - 1, qRound(line.bottom()) + 2, 3, 6,
                         theme::ink());
    }

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(hasFocus() ? theme::ink() : theme::paper(), 1.5));
    painter.setBrush(theme::accent());
    painter.drawEllipse(QPointF(now, line.center().y()), 6.5, 6.5);
    painter.setPen(theme::softInk());
    painter.setFont(theme::textFont(magnified(12, *this)));
    painter.drawText(rect().adjusted(0, 0, -10, 0), Qt::AlignRight | Qt::AlignVCenter,
                     showsLength() ? formatMeasure(timeline.furthestTime(), "s") : QString());
}

void TimelineBar::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void TimelineBar::mouseMoveEvent(QMouseEvent* event) {
    const double share =
        std::clamp((event->position().x() - track().left()) / track().width(), 0.0, 1.0);
    session_.seek(qRound(share * maximum()));
}

} // namespace impulselab
