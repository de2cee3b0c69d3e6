#include "gui/export/page_charts.h"

#include "gui/charts/chart_export.h"
#include "gui/charts/look_form.h"
#include "gui/text/words.h"
#include "gui/theme/theme.h"

namespace impulselab {
namespace {

/// It has a copy of the playback, since a series must be filled in from the start of the run.
ChartedRun chartedRunOf(const Playback& playback, const QString& name = {}) {
    const auto own = std::make_shared<Playback>(playback.copyOfRun());
    own->select(playback.selected());
    return {*own,
            [own](const std::string& expression) {
                while (own->follow(expression) == nullptr) {
                    own->backfill();
                }
                return own->follow(expression);
            },
            name};
}

} // namespace

ChartData PageCharts::chartFor(const ChartSetting& setting, const ChartedRun& run,
                               const ChartedRun* copy) {
    const Playback& playback = run.playback;
    const double end =
        std::max(playback.timeline().furthestTime(), endOfMeasurements(playback.scene()));
    ChartRequest request{
        ChartChoice::of(setting, page_.theory, playback.names()).withFirst(playback.selected()),
        {0, end},
        300};
    if (request.choice.needsOutlook(playback.names())) {
        if (!outlook_) {
            Setup setup = page_.setup;
            setup.scene = playback.scene(); // It has the student's changes.
            setup.frame = playback.frame();
            outlook_ = outlookOf(setup);
        }
        request.outlook = &*outlook_;
    }
    ChartData chart = chartOf(request, run, copy);
    for (Curve& curve : chart.curves) {
        curve.label = curve.startsHidden ? QString() : curve.label;
    }
    if (request.choice.isOverTime()) {
        chart.window = request.times;
    }
    return withLook(chart, setting.look);
}

QList<ChartData> PageCharts::whole(const Playback& playback, const Playback* copy) {
    const ChartedRun run = chartedRunOf(playback);
    const std::optional<ChartedRun> beside =
        copy != nullptr ? std::optional(chartedRunOf(*copy, Words::tr("B"))) : std::nullopt;
    QList<ChartData> charts;
    for (const ChartSetting& setting : page_.charts) {
        charts.append(chartFor(setting, run, beside ? &*beside : nullptr));
    }
    return charts;
}

ChartData PageCharts::barsAt(const ChartSetting& setting, const Playback& playback) {
    return chartFor(setting, {playback, {}}, nullptr);
}

PlotFrame paintChart(QPainter& painter, QSize size, const ChartData& chart) {
    const theme::OnPaper light;
    Plot plot;
    plot.setData(chart);
    return paintChart(painter, size, chart, plot);
}

} // namespace impulselab
