#include "gui/export/web/step_tour.h"

namespace impulselab {
namespace {

constexpr int mostStepsEachWay = 60;
constexpr int mostStepsInTask = 400;

/// If the goal is too far to step to, the last step jumps to where the solution ends.
void stepToGoal(PageRun& run, Playback& playback, StepSize size,
                const std::function<void(const Playback&)>& visit) {
    for (int step = 0; step < mostStepsInTask && !run.isConcluded(); ++step) {
        playback.forward(size);
        run.observe(playback.moment(), false);
        visit(playback);
    }
    if (!run.isConcluded()) {
        run.stopWhereSolutionDoes();
        visit(playToStop(run).playback);
        return;
    }
    // The conclusion may ask the student to keep stepping.
    for (int step = 0; step < mostStepsEachWay && playback.inside() != nullptr &&
                       !playback.inside()->atPhaseEnd();
         ++step) {
        playback.forward(size);
        visit(playback);
    }
}

bool isAtStartOfPhase(const Playback& playback, StepSize size) {
    Playback before = playback.copy();
    before.back(size);
    return before.inside() == nullptr ||
           before.inside()->step.step() != playback.inside()->step.step() ||
           before.inside()->phaseIndex != playback.inside()->phaseIndex;
}

void tourInsideStep(const Page& page, const Playback& start, Playback& playback, StepSize size,
                    const std::function<void(const Playback&)>& visit) {
    const bool coversStep = size == StepSize::Phase || page.panels.testFlag(Panel::Phases) ||
                            playback.inside() == nullptr;
    if (playback.inside() == nullptr) {
        playback.forward(size);
    }
    const bool startsInThisStep =
        start.inside() != nullptr && start.inside()->step.step() == playback.inside()->step.step();
    int firstPhase = playback.inside()->phaseIndex;
    if (coversStep) {
        firstPhase = startsInThisStep && size != StepSize::Phase ? start.inside()->phaseIndex : 0;
    }
    int back = 0;
    for (; back < mostStepsEachWay &&
           (playback.inside()->phaseIndex > firstPhase || !isAtStartOfPhase(playback, size));
         ++back) {
        playback.back(size);
    }
    visit(playback);
    for (int step = 0; step < back + mostStepsEachWay; ++step) {
        const Inside& inside = *playback.inside();
        if (inside.atPhaseEnd() &&
            (!coversStep || inside.phaseIndex + 1 == inside.step.phaseCount())) {
            break;
        }
        playback.forward(size);
        visit(playback);
    }
}

} // namespace

std::optional<StepSize> stepSizeOf(const Page& page) {
    if (page.hasStepButtons()) {
        return page.stepSize.value_or(StepSize::Phase);
    }
    return page.task && page.task->solutionStop ? std::optional(StepSize::Frame) : std::nullopt;
}

void tourSteps(PageRun& run, const Playback& start, Playback playback,
               const std::function<void(const Playback&)>& visit) {
    const Page& page = run.page();
    const std::optional<StepSize> size = stepSizeOf(page);
    if (!size) {
        return;
    }
    if (page.task && page.task->solutionStop) {
        stepToGoal(run, playback, *size, visit);
        return;
    }
    if (size == StepSize::Frame) {
        for (int step = 0; step < mostStepsEachWay && !page.setup.stop; ++step) {
            playback.forward(*size);
            visit(playback);
        }
        return;
    }
    tourInsideStep(page, start, playback, *size, visit);
}

} // namespace impulselab
