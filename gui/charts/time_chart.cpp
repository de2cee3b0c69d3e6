#include "gui/charts/time_chart.h"

#include "gui/panels/widgets.h"
#include "gui/text/words.h"
#include "gui/theme/theme.h"

#include <QPainter>
#include <QToolButton>

namespace impulselab {
namespace {

constexpr double longestSpan = 10;

/// The window moves in jumps, so that the curves hold still while they are being read.
Interval timeWindow(double cursor, double furthest) {
    if (furthest <= longestSpan) {
        return {0, std::max(2.0, 2 * std::ceil(furthest / 2 - 1e-9))};
    }
    const double jump = longestSpan / 5;
    const double end = std::max(
        longestSpan, jump * std::ceil(std::min(furthest, cursor + longestSpan / 2) / jump));
    return {end - longestSpan, end};
}

QIcon swatch(const QPen& pen) {
    QPixmap picture(32, 16);
    picture.setDevicePixelRatio(2);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setPen(pen);
    painter.drawLine(0, 4, 16, 4);
    painter.end();
    return picture;
}

QPen penOf(Meaning meaning, double width, Qt::PenStyle style = Qt::SolidLine) {
    return {theme::colourOf(meaning), width, style, Qt::SquareCap, Qt::BevelJoin};
}

} // namespace

TimeChart::TimeChart(Session& session, const QList<Line>& lines, QWidget* parent)
    : QWidget(parent), session_(session), title_(newLabel({}, "heading")), plot_(new Plot) {
    title_->setWordWrap(false);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* legend = newRow({}, 0, 2);
    for (const Line& line : lines) {
        plot_->addLine(line.pen);
        auto* toggle = withRole(new QToolButton, "legend");
        toggle->setText(line.label);
        toggle->setIcon(swatch(line.pen));
        toggle->setIconSize({16, 8});
        toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        toggle->setCheckable(true);
        toggle->setChecked(true);
        connect(toggle, &QToolButton::toggled, this, &TimeChart::refresh);
        toggles_.append(toggle);
        legend->addWidget(toggle);
    }
    legend->addStretch();
    auto* time = newLabel(tr("time (s)"), "caption");
    time->setWordWrap(false);
    time->setFont(theme::textFont(11));
    legend->addWidget(time);

    auto* layout = newColumn({title_, plot_}, 0, 0);
    layout->setContentsMargins(10, 4, 8, 4);
    layout->setStretchFactor(plot_, 1);
    layout->addLayout(legend);
    setLayout(layout);
    connect(&session, &Session::changed, this, &TimeChart::refresh);
}

void TimeChart::plot(const QString& title, const std::vector<std::string>& quantities) {
    title_->setText(title);
    setAccessibleName(title);
    quantities_ = quantities;
    refresh();
}

void TimeChart::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void TimeChart::refresh() {
    if (!isVisible()) {
        return;
    }
    const Playback& playback = session_.playback();
    const Interval window = timeWindow(playback.state().time, playback.timeline().furthestTime());
    Interval values;
    for (int line = 0; line < toggles_.size(); ++line) {
        const Series* series = line < std::ssize(quantities_)
                                   ? playback.timeline().recording().series(quantities_[line])
                                   : nullptr;
        QList<QPointF> points;
        if (series != nullptr && toggles_[line]->isChecked()) {
            for (const Sample& sample :
                 thinned(series->between(window.min, window.max), std::max(plot_->width(), 100))) {
                points.append({sample.time, sample.value});
                values = {std::min(values.min, sample.value), std::max(values.max, sample.value)};
            }
        }
        plot_->setPoints(line, points);
    }
    plot_->setHorizontalRange(window.min, window.max);
    plot_->setVerticalRange(values.min, values.max - values.min < 1e-9 ? 1 : values.max);
    plot_->setCursorAt(playback.state().time);
}

TimeChart* newEnergyChart(Session& session) {
    auto* chart =
        new TimeChart(session, {{Words::tr("kinetic"), penOf(Meaning::Velocity, 1.5)},
                                {Words::tr("potential"), penOf(Meaning::Force, 1.5, Qt::DashLine)},
                                {Words::tr("total"), penOf(Meaning::None, 2.5)}});
    chart->setObjectName("energyChart");
    chart->plot(Words::tr("Energy (J)"), {"kinetic", "potential", "energy"});
    return chart;
}

TimeChart* newVelocityChart(Session& session) {
    auto* chart = new TimeChart(
        session, {{Words::tr("horizontal"), penOf(Meaning::Velocity, 1.5, Qt::DashLine)},
                  {Words::tr("vertical"), penOf(Meaning::Velocity, 2)}});
    chart->setObjectName("velocityChart");
    QObject::connect(&session, &Session::selectionChanged, chart, [chart, &session] {
        const Playback& playback = session.playback();
        if (playback.selected() == noBody) {
            chart->plot(Words::tr("Velocity: click a body to plot it"), {});
            return;
        }
        const std::string& name = playback.names()[playback.selected()];
        chart->plot(
            Words::tr("Velocity of %1 (m/s)").arg(nameOf(playback.selected(), playback.names())),
            {name + ".vx", name + ".vy"});
    });
    return chart;
}

} // namespace impulselab
