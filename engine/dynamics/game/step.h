#pragma once

#include "engine/dynamics/common/pass.h"
#include "engine/dynamics/common/phases.h"
#include "engine/dynamics/game/contact_constraint.h"
#include "engine/dynamics/game/tuning.h"

namespace impulselab::game {

/// As OverlapTreatment, or none of them.
enum class Overlap : std::uint8_t { Correct, Baumgarte, Soft, Left };

struct Step;

/// A way to solve all of island.jointRows together, for a linkage that is too heavily loaded for
/// one impulse at a time.
class JointsAtOnce {
public:
    virtual ~JointsAtOnce() = default;
    virtual void prepare(Step& step) = 0; ///< Once in each substep, after warm starting.
    virtual void solve(Step& step) = 0;
};

struct Options {
    int substeps = 1;
    int iterations = tuning.iterations;
    Overlap overlap = Overlap::Correct;
    Integrator integrator = Integrator::SemiImplicitEuler;
    bool continuous = true;
    bool warmStarting = true;

    // Only a heap has these.
    int laterSubsteps = 0; ///< Those that are left over for another step, with new contacts.
    bool limitsEnergy = false;
    JointsAtOnce* jointsAtOnce = nullptr;

    static Options of(const Settings& settings);
};

/// Memory that the game method reuses for one island.
struct State {
    std::vector<ContactConstraint> contacts;
    std::vector<ContactDetails> details; ///< For each of those.
    std::vector<BodyPair> obstacles;     ///< A dynamic body, and a static one that is near it.
};

/// One island's step. `duration` is the time over which forces act: a substep, or with Verlet half
/// of one.
struct Step : Pass {
    /// It divides the time that the island has left. Softness is tuned to `usualSubstep`.
    Step(const Pass& pass, const Options& chosen, State& state, double usualSubstep);

    Options options;
    std::vector<ContactConstraint>& contacts;
    std::vector<ContactDetails>& details;
    std::vector<BodyPair>& obstacles;

    int substepsLeft;
    double substep = 0;
    double softSubstep;
    double springEnergyBefore = 0; ///< Before the move.
    bool isSecondHalf = false;     ///< Of a Verlet substep.
    bool isPushed = false;         ///< From outside, just before this substep.

    // For the trace.
    int iteration = 0;
    double largestChange = 0; ///< Of a speed, in this iteration.

    /// Without `continuous`, only shapes that already touch have a contact.
    double lookAhead() const {
        const double share = options.substeps / static_cast<double>(substepsLeft);
        return options.continuous ? share * island.timeLeft + world.settings.delayOfVelocity() : 0;
    }
};

/// A point that approaches faster than this has an impact.
inline double leastImpactSpeed(const ContactPoint& point) {
    return std::clamp(point.restSpeed, tuning.restingSpeed, tuning.bounceThreshold);
}

// step.cpp
Phases takeStep(Step& step);
void solve(Step& step);
void relax(Step& step);

// contacts.cpp
void setTargets(Step& step);
void prepareContacts(Step& step);
void warmStartContacts(Step& step);
void makeContactsRigid(Step& step);

// joints.cpp
void prepareJoints(Step& step);
void warmStartJoints(Step& step);
void solveJoints(Step& step);
void makeJointsRigid(Step& step);

// integration.cpp
void applyForces(Step& step);
void driveKinematicBodies(Step& step);
void moveBodies(Step& step);
void finishSubstep(Step& step);

// correction.cpp
void correctPositions(Step& step);
void rememberCentres(Step& step);
void keepCentresOutOfStaticBodies(Step& step);

// energy_limit.cpp
void limitEnergy(Step& step);

// ledger.cpp
void keepLedger(Step& step);
double drivenWorkOf(const Step& step, const ContactConstraint& contact); ///< By kinematic bodies.

} // namespace impulselab::game
