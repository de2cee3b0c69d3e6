#pragma once

#include "gui/export/page_charts.h"
#include "gui/work/job.h"

#include <nlohmann/json.hpp>

namespace impulselab {

/// One of a page's charts through the frames of a run. A chart of curves is drawn once, and its
/// cursor moves. A chart of named bars is drawn again when they change.
struct WebChart {
    std::map<int, ChartData> fromFrame{};
    std::vector<double> cursor{}; ///< For each frame, in the units of the horizontal axis.
};

/// What a chart shows of one moment.
struct ChartReading {
    double cursor = 0;
    std::optional<ChartData> bars{};
};

std::vector<ChartReading> readCharts(PageCharts& charts, const Playback& playback);

/// `readings` has those of each frame, and `whole` the charts of the whole run.
std::vector<WebChart> webChartsOf(const QList<ChartData>& whole,
                                  const std::vector<std::vector<ChartReading>>& readings);

/// A widget draws a chart, so the job hands each drawing to the window's thread.
nlohmann::json drawWebChart(const WebChart& chart, const Job& job);

} // namespace impulselab
