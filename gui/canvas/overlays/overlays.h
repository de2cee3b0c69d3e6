#pragma once

#include "engine/dynamics/queries.h"
#include "engine/playback/applied_impulses.h"
#include "gui/canvas/figure.h"
#include "gui/canvas/sketch.h"
#include "gui/session/focus.h"
#include "gui/text/words.h"

/// The layers of a figure. They draw the engine's numbers, and work out no physics of their own.
namespace impulselab {

void drawGrid(Sketch& sketch);
void drawScaleBar(Sketch& sketch);
void drawMarks(Sketch& sketch, const QList<Mark>& marks);
void drawDrawings(Sketch& sketch, const Playback& playback, const std::vector<Drawing>& drawings);
void drawPointed(Sketch& sketch, const WorldState& world, const Pointed& pointed);

QColor fillOf(const Playback& playback, BodyId id);

struct BodyLooks {
    BodyPair inFocus{};                ///< If it names any body, the others fade back.
    bool isPair = false;               ///< Then the two get a pair's colours.
    std::vector<QColor> fills{};       ///< A valid one replaces its body's own.
    std::vector<bool> isNotInserted{}; ///< Such a body is only an outline.
};

void drawBodies(Sketch& sketch, const Playback& playback, const BodyLooks& looks);

/// The frame for one of the scene's times.
void drawFilm(Sketch& sketch, const Footage& footage, double time);

/// As outlines, so that the real ones stay visible.
void drawBodiesOverFilm(Sketch& sketch, const Playback& playback);

void drawJoints(Sketch& sketch, const WorldState& world);

/// For each body; invalid for one that is in no island.
std::vector<QColor> fillsByIsland(Sketch& sketch, const WorldState& world);
void drawIslandOfPass(Sketch& sketch, const Focus& focus);

/// Marks the islands that are approximate. Between steps, when the ledger is complete, it also says
/// if numerical error has grown large.
void drawCaveats(Sketch& sketch, const WorldState& world, bool isBetweenSteps);

/// The reach of those still to come, and of those that have just gone off.
void drawBlasts(Sketch& sketch, const Playback& playback);

/// The scene's ray and its hits. `withWork` adds the cells entered and the shapes tested.
void drawRay(Sketch& sketch, const Playback& playback, bool withWork);

void drawBounds(Sketch& sketch, const Focus& focus);
void drawBroad(Sketch& sketch, const Focus& focus);

/// What the scene's broad phase builds, between steps.
void drawBroadPhaseOverlay(Sketch& sketch, const WorldState& world, const Survey& found);

/// For each body, whether it has yet to be put in the tree or the grid. Empty once all are in.
std::vector<bool> bodiesNotYetInserted(Sketch& sketch, const Focus& focus);

void drawNarrow(Sketch& sketch, const Focus& focus);
void drawGjk(Sketch& sketch, const Focus& focus);

/// That of the selected body and its nearest neighbour, as they stand.
void drawLiveDifference(Sketch& sketch, const Playback& playback);

/// For impacts, solve, and the springs of forces.
void drawImpulses(Sketch& sketch, const Focus& focus);

enum class ImpulsePicture : std::uint8_t { Before, Push, After };

/// One of the three pictures of the impulse in focus.
void drawImpulsePicture(Sketch& sketch, const Focus& focus, const AppliedImpulses& applied,
                        ImpulsePicture picture);

/// For the start and the end of an iteration, and for the solver's answer.
void drawSolverState(Sketch& sketch, const Focus& focus);

void drawForces(Sketch& sketch, const Focus& focus);
void drawMove(Sketch& sketch, const Focus& focus);
void drawCorrect(Sketch& sketch, const Focus& focus);

void drawFreeBody(Sketch& sketch, const Playback& playback, bool withComponents);

/// The forces and torques that the scene gives its bodies, but for the force on `except`.
void drawSteadyPushes(Sketch& sketch, const WorldState& world, BodyId except);

/// The bodies where they were measured to be at this time.
void drawGhosts(Sketch& sketch, const Playback& playback);

/// The selected body as each frame of a game's display would show it, if the scene has a frame
/// rate.
void drawDisplayFrames(Sketch& sketch, const Playback& playback);

void drawCollisionCard(Sketch& sketch, const Playback& playback);
void drawZeroOfPotential(Sketch& sketch, const Playback& playback);

void drawBetweenSteps(Sketch& sketch, const Playback& playback, Overlays overlays);

void drawInstruments(Sketch& sketch, const Playback& playback, const Measures& measures);

/// Each body where it was at every whole number of intervals.
void drawFlashes(Sketch& sketch, const Playback& playback, double interval);

void drawMeasures(Sketch& sketch, const Playback& playback, const Measures& measures);

/// An axis beside two shapes, with guides, both shadows, and the overlap or the gap.
void drawShadows(Sketch& sketch, const WorldState& world, const event::AxisTested& test,
                 const QString& title);

inline Ink boxInk() {
    return {theme::softInk(), 1};
}

inline Ink absentInk() {
    return {theme::withAlpha(theme::softInk(), 0.4), 1, Qt::DashLine};
}

inline Ink cellInk() {
    return {theme::withAlpha(theme::accent(), 0.55), 1};
}

} // namespace impulselab
