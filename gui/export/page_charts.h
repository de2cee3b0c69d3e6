#pragma once

#include "gui/charts/chart_points.h"
#include "gui/charts/marks.h"
#include "lessons/model/lesson.h"

namespace impulselab {

/// Makes the charts of one run of a page.
class PageCharts {
public:
    explicit PageCharts(const Page& page) : page_(page) {}

    const Page& page() const { return page_; }

    /// All of them, with the whole of the run so far, and that of the copy beside it if one is
    /// given.
    QList<ChartData> whole(const Playback& playback, const Playback* copy = nullptr);

    /// A chart of named bars, which shows only the moment at the cursor.
    ChartData barsAt(const ChartSetting& setting, const Playback& playback);

private:
    ChartData chartFor(const ChartSetting& setting, const ChartedRun& run, const ChartedRun* copy);

    const Page& page_;
    std::optional<Outlook> outlook_;
};

inline QList<ChartData> chartsOfPage(const Page& page, const Playback& playback) {
    return PageCharts(page).whole(playback);
}

/// With its titles and its legend, in the colours for paper. A widget draws it, so only the
/// window's thread may call this. It returns where the plot is.
PlotFrame paintChart(QPainter& painter, QSize size, const ChartData& chart);

} // namespace impulselab
