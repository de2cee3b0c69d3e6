#include "tests/bench/benchmarks.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"

#include <QElapsedTimer>

#include <iostream>

namespace impulselab::bench {

void charts() {
    using namespace test;
    constexpr int hour = 216'000;
    WindowDriver user;
    Session& session = user.window().session();
    user.window().openScene(sceneOf({ground(), moving(circle(0.5), {0, 2.5}, {}, 1)}));
    user.arrange("Experiment");
    session.seek(hour);
    user.waitForPause();

    // With the canvas switched off, what is left of a frame is the two charts.
    user.canvas().setUpdatesEnabled(false);
    std::vector<double> milliseconds;
    for (int frame = 0; frame < 300; ++frame) {
        QCoreApplication::processEvents();
        QElapsedTimer clock;
        clock.start();
        session.seek(hour + frame + 1);
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
        milliseconds.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(milliseconds);

    const Series& kinetic = *session.series("kinetic");
    double lowestPeak = 2 * g;
    for (int start = 0; start < 3600; start += 10) {
        lowestPeak = std::min(
            lowestPeak,
            std::ranges::max(kinetic.between(start, start + 10), {}, &Sample::value).value);
    }
    std::cout << "| After an hour of an elastic ball | |\n|---|---|\n"
              << "| Updating and painting two charts, median (ms) | "
              << QString::number(milliseconds[150], 'f', 1).toStdString() << " |\n"
              << "| The same, 99th percentile (ms) | "
              << QString::number(milliseconds[296], 'f', 1).toStdString() << " |\n"
              << "| Samples kept of one quantity | " << kinetic.samples().size() << " |\n"
              << "| Lowest peak of kinetic energy in any 10 s, as a share of the true peak | "
              << lowestPeak / (2 * g) << " |\n";
}

} // namespace impulselab::bench
