#include "lessons/writing/working_out.h"

#include "lessons/playing/goal_ranges.h"
#include "lessons/text/number_text.h"

namespace impulselab {
namespace {

constexpr int settingsTried = 40;

} // namespace

std::optional<double> measureAtStop(const Page& page, const Expression& measured) {
    PageRun run(page);
    run.predict(0);
    const Played played = playToStop(run);
    const double value = measured.evaluate(played.playback.moment());
    return played.hasArrived && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

QStringList findSolution(Page page, const Expression& goal,
                         const std::function<void(double share)>& onProgress) {
    page.prediction.reset();
    page.task = Task{goal, {}, {}};
    for (const Slider& slider : page.sliders) {
        QList<double> good;
        for (int i = 0; i <= settingsTried; ++i) {
            onProgress(1.0 * i / (settingsTried + 1));
            const double value =
                std::clamp(roundedTo(std::lerp(slider.min, slider.max, 1.0 * i / settingsTried), 3),
                           slider.min, slider.max);
            if (meetsGoal(page, [&](PageRun& run) { run.set(slider, value); })) {
                good.append(value);
            }
        }
        if (!good.isEmpty()) {
            const QString setting = " = " + QString::number(good[good.size() / 2], 'g', 12);
            QStringList solution{QString::fromStdString(slider.path) + setting};
            for (const std::string& path : slider.alsoSets) {
                solution.append(QString::fromStdString(path) + setting);
            }
            return solution;
        }
    }
    return {};
}

} // namespace impulselab
