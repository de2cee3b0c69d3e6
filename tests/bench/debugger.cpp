#include "tests/bench/benchmarks.h"
#include "tests/support/loads.h"
#include "tests/support/scenes.h"
#include "tests/support/window_driver.h"

#include <QElapsedTimer>

#include <iostream>

namespace impulselab::bench {
namespace {

using namespace test;

class Timings {
public:
    /// From the request until the window has been painted.
    void measure(WindowDriver& user, const std::function<void()>& request) {
        QElapsedTimer clock;
        clock.start();
        holdUpFor(request);
        do {
            holdUpFor([] { QCoreApplication::processEvents(); });
        } while (!user.isPaused());
        milliseconds_.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }

    void print(const std::string& scene, const char* what) {
        std::ranges::sort(milliseconds_);
        std::cout << "| " << scene << " | " << what << " | "
                  << qRound(milliseconds_[milliseconds_.size() / 2]) << " | "
                  << qRound(milliseconds_.back()) << " | " << longestHoldUp_ << " |\n"
                  << std::flush;
    }

private:
    /// The window takes no input meanwhile.
    void holdUpFor(const std::function<void()>& action) {
        QElapsedTimer clock;
        clock.start();
        action();
        longestHoldUp_ = std::max(longestHoldUp_, clock.elapsed());
    }

    std::vector<double> milliseconds_;
    qint64 longestHoldUp_ = 0;
};

Scene ofBodies(int count, double restitution, double friction, Vec2 gravity) {
    Scene scene =
        crowd(1, static_cast<int>(std::ceil(std::sqrt(count))), restitution, friction, gravity);
    scene.bodies.resize(count);
    return scene;
}

void runTo(WindowDriver& user, std::int64_t step) {
    Timings().measure(user, [&] { user.window().session().seek(step); });
}

void timeSteps(WindowDriver& user, const std::string& name, std::initializer_list<int> starts) {
    Timings timings;
    for (const int start : starts) {
        runTo(user, start);
        for (const Qt::Key size : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4}) {
            user.press(size);
            for (int i = 0; i < 24; ++i) {
                timings.measure(user, [&] { user.press(i < 14 ? Qt::Key_Right : Qt::Key_Left); });
            }
        }
    }
    timings.print(name, "a step of any size, either way");
}

void timeImpacts(WindowDriver& user, const std::string& name) {
    Timings timings;
    for (const int start : {0, 35, 45, 60}) {
        runTo(user, start);
        for (int i = 0; i < 10; ++i) {
            timings.measure(user, [&] { user.press(Qt::Key_N); });
        }
    }
    timings.print(name, "next impact");
}

void timePlaying(WindowDriver& user, const std::string& name) {
    runTo(user, 0);
    QTimer::singleShot(5000, &user.window().session(), &Session::pause);
    Timings timings;
    timings.measure(user, [&] { user.press(Qt::Key_Space); });
    timings.print(name, "playing for 5 s");
}

void timeSeeks(WindowDriver& user, const std::string& name) {
    constexpr int tenMinutes = 36'000;
    runTo(user, tenMinutes);
    Dice dice(1);
    Timings timings;
    for (int i = 0; i < 100; ++i) {
        // Most of a pile's history is at rest, so half of the seeks go to its busy start.
        const double end = i % 2 == 0 ? tenMinutes : 300;
        timings.measure(user, [&] { user.window().session().seek(qRound(dice.between(0, end))); });
    }
    timings.print(name, "a seek in ten minutes of history");
}

} // namespace

void debugger() {
    std::cout << "| Scene | Action | Median (ms) | Slowest (ms) | Longest without input (ms) |\n"
                 "|---|---|---|---|---|\n";
    WindowDriver user;
    user.window().openScene(pit(80));
    timeSteps(user, "pit-80", {30, 34, 38, 42, 46, 50, 60, 90});
    timeImpacts(user, "pit-80");
    user.window().openScene(ofBodies(5000, 0.2, 0.5, {0, -g}));
    timePlaying(user, "5,000 in a pile");
    timeSteps(user, "5,000 in a pile", {30, 600});
    const std::string memory =
        "\nAfter 600 steps of 5,000 bodies, snapshots take " +
        std::to_string(user.playback().timeline().snapshotBytes() / 1'000'000) + " MB.\n";
    for (const auto& [name, scene] :
         {std::pair("200 bouncing", ofBodies(200, 1, 0, {})),
          std::pair("200 in a pile", ofBodies(200, 0.2, 0.5, {0, -g}))}) {
        user.window().openScene(scene);
        timeSteps(user, name, {20, 60, 90, 130, 600});
        timeSeeks(user, name);
    }
    std::cout << memory;
}

} // namespace impulselab::bench
