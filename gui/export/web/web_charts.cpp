#include "gui/export/web/web_charts.h"

#include "gui/export/web/drawing_commands.h"

namespace impulselab {
namespace {

constexpr QSize webChartSize(370, 270);

/// Bars are drawn again when one has changed by this share of the axis.
constexpr double leastChangeOfBar = 0.02;

bool haveBarsMoved(const ChartData& before, const ChartData& now) {
    const Interval axis = now.limits.over({0, 1});
    return !std::ranges::equal(before.curves, now.curves, [&](const Curve& a, const Curve& b) {
        return std::ranges::equal(a.points, b.points, [&](QPointF one, QPointF other) {
            return std::abs(one.y() - other.y()) <= leastChangeOfBar * (axis.max - axis.min);
        });
    });
}

} // namespace

std::vector<ChartReading> readCharts(PageCharts& charts, const Playback& playback) {
    std::vector<ChartReading> readings;
    for (const ChartSetting& setting : charts.page().charts) {
        const ChartChoice choice = ChartChoice::of(setting, {}, playback.names());
        if (choice.hasNamedBars()) {
            readings.push_back({.bars = charts.barsAt(setting, playback)});
        } else if (choice.kind == ChartKind::Speeds) {
            readings.push_back({qQNaN()}); // It is a histogram, so it has no cursor.
        } else {
            readings.push_back(
                {quantityFor(choice.quantityAcross(), playback.names()).read(playback.moment())});
        }
    }
    return readings;
}

std::vector<WebChart> webChartsOf(const QList<ChartData>& whole,
                                  const std::vector<std::vector<ChartReading>>& readings) {
    std::vector<WebChart> charts(whole.size());
    for (int index = 0; index < whole.size(); ++index) {
        WebChart& chart = charts[index];
        for (int frame = 0; frame < std::ssize(readings); ++frame) {
            const ChartReading& reading = readings[frame][index];
            if (!reading.bars) {
                chart.cursor.push_back(reading.cursor);
            } else if (frame == 0 || frame + 1 == std::ssize(readings) ||
                       haveBarsMoved(chart.fromFrame.rbegin()->second, *reading.bars)) {
                chart.fromFrame[frame] = *reading.bars;
            }
        }
        chart.fromFrame.try_emplace(0, whole[index]);
    }
    return charts;
}

nlohmann::json drawWebChart(const WebChart& chart, const Job& job) {
    nlohmann::json drawings = nlohmann::json::array();
    PlotFrame plot;
    for (const auto& version : chart.fromFrame) {
        job.postAndWait([&] {
            drawings.push_back({{"fromFrame", version.first},
                                {"drawing", drawingCommandsOf(webChartSize, [&](QPainter& painter) {
                                     plot = paintChart(painter, webChartSize, version.second);
                                 })}});
        });
    }
    const QRectF area = plot.area;
    std::vector<double> cursor;
    cursor.reserve(chart.cursor.size());
    for (const double value : chart.cursor) {
        const double x = plot.pixelOf({value, 1}).x();
        const bool isInside = x > area.left() - 1 && x < area.right() + 1;
        cursor.push_back(isInside ? std::round(2 * x) / 2 : qQNaN());
    }
    return {{"title", chart.fromFrame.begin()->second.title.toStdString()},
            {"size", {webChartSize.width(), webChartSize.height()}},
            {"drawings", std::move(drawings)},
            {"cursor", cursor},
            {"top", qRound(area.top())},
            {"bottom", qRound(area.bottom())}};
}

} // namespace impulselab
