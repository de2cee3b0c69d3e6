#include "lessons/lesson_check.h"

#include "lessons/page_run.h"

namespace impulselab {
namespace {

/// Plays the page as the window would, and leaves the cursor where it stops.
Playback play(PageRun& run) {
    const Setup& setup = run.setup();
    Playback playback = setup.begin();
    run.observe(playback.moment(), false);
    bool arrived = false;
    for (int step = 0; setup.stop && !arrived; ++step) {
        if (step == Setup::mostSteps) {
            throw std::runtime_error("the run never arrives");
        }
        arrived = setup.stop->advance(playback);
        run.observe(playback.moment(), arrived);
    }
    return playback;
}

void checkPage(const Page& page, QStringList& faults) {
    const auto fault = [&](int line, const QString& cause) {
        faults.append(QString("line %1: %2").arg(line).arg(cause));
    };
    PageRun run(page);
    run.predict(0);
    Playback playback = play(run);

    if (page.prediction && page.prediction->number &&
        !page.prediction->number->accepts(run.measured())) {
        fault(page.line, QString("the answer is given as %1, but the engine measures %2")
                             .arg(page.prediction->number->value)
                             .arg(run.measured()));
    }
    if (page.prediction && !page.prediction->number && page.claims.empty()) {
        fault(page.line, R"(nothing tests the right choice; add a "check:")");
    }
    if (page.task) {
        if (run.isConcluded()) {
            fault(page.line, "the goal is met before the student does anything");
        }
        PageRun solved(page);
        solved.applySolution();
        playback = play(solved);
        if (!solved.isConcluded()) {
            fault(page.line, "the solution does not meet the goal");
        }
    }
    for (const Claim& claim : page.claims) {
        if (!claim.holds.holds(playback.moment())) {
            fault(claim.line, "this check does not hold where the run ends");
        }
    }
}

} // namespace

QStringList checkLesson(const Lesson& lesson) {
    QStringList faults;
    for (const Page& page : lesson.pages) {
        try {
            checkPage(page, faults);
        } catch (const std::runtime_error& problem) {
            faults.append(QString("line %1: %2").arg(page.line).arg(problem.what()));
        }
    }
    return faults;
}

} // namespace impulselab
