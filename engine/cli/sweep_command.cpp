// `sweep`: one result against one property, as CSV.

#include "engine/cli/commands.h"
#include "engine/playback/csv.h"

namespace impulselab::cli {

void printSweep(const Scene& scene, const Sweep& sweep,
                const std::function<void(double)>& onProgress, std::ostream& out) {
    checkSweep(scene, sweep);
    out << CsvRow().text(sweep.property).text(sweep.result).line();
    int done = 0;
    const auto print = [&](const SweepPoint& point) {
        CsvRow row;
        row.number(point.value);
        out << (point.result ? row.number(*point.result) : row.text("")).line();
        if (onProgress) {
            onProgress(static_cast<double>(++done) / sweep.runs);
        }
    };
    runSweep(scene, sweep, print, [&out] { return !out; });
}

} // namespace impulselab::cli
