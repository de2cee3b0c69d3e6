#pragma once

#include "engine/collision/pair_search.h"
#include "engine/collision/time_of_impact.h"
#include "engine/dynamics/crowd.h"
#include "engine/dynamics/solver/contact_rows.h"
#include "engine/dynamics/solver/joint_rows.h"
#include "engine/dynamics/solver/sweeps.h"

#include <functional>

namespace impulselab {

/// What `narrow` learnt about a pair whose boxes overlap.
struct Candidate {
    static constexpr int noContact = -1;

    BodyPair pair;
    double gap = 0; ///< The shapes are at least this far apart.
    int contact = noContact;
};

/// What the rounds of impacts remember.
struct Strikes {
    struct Point {
        double excusedSpeed = 0; ///< An approach up to this is left to the solver.
        bool stuck = false; ///< It met without bouncing, so it joins later rounds as a support.
        double speed = 0;   ///< Of its strike; 0 if it does not strike now.
    };

    std::vector<std::array<Point, 2>> points; ///< For each contact.
    std::vector<double> fastest;              ///< For each body.
    std::vector<std::uint8_t> wasStruck;      ///< For each body, in the last round.
};

/// What one phase hands to the next.
struct Workspace {
    std::vector<PlacedShape> placed;
    std::vector<Aabb> boxes;
    PairFilter filter;
    Quadtree tree;
    PairSearch search;
    std::vector<Candidate> candidates;
    std::vector<Contact> previousContacts;

    /// From `forces` to `move`, a body keeps its old velocity and its mover holds the new one.
    Movers movers;
    Movers trialMovers;
    std::vector<ContactRows> contactRows;
    std::vector<JointRows> jointRows;
    std::vector<Transform> transforms;
    std::vector<Path> paths;
    std::vector<std::pair<BodyId, Aabb>> strays;
    std::vector<double> moveTimes;
    ImpactSearch impactSearch;
    Sweeps sweeps;
    Strikes strikes;
};

/// One run through the eight phases. A step has more than one if it is cut at an impact.
struct Pass {
    WorldState& world;
    Workspace& work;
    Trace trace{};
    std::function<void(const WorldState&)> atImpact{};
    int number = 1;
    double duration = 0; ///< All that is left of the step, until `move` cuts it short.
    bool mayCut = false;

    /// From `narrow` on: the finest tolerance of any contact, if there is a crowd of them.
    std::optional<Tolerance> crowd{};

    /// Whether forces act along their directions at the middle of the pass, or at its start.
    bool usesMidpoint() const { return world.settings.integrator == Integrator::Verlet; }
};

// The phases; each has its file in phases/.
void fitBounds(Pass& pass);
void findCandidates(Pass& pass);
void findContacts(Pass& pass);
void resolveImpacts(Pass& pass);
void applyForces(Pass& pass);
void solveConstraints(Pass& pass);
void moveBodies(Pass& pass);
void correctPositions(Pass& pass);

// Parts of phases that are needed in more than one place.

/// Fills work.placed, and work.boxes with tight boxes.
void placeShapes(const WorldState& world, Workspace& work);
void buildTree(const WorldState& world, Workspace& work, Trace trace);

/// Finds the pairs among work.boxes, and returns how many tests that took.
std::int64_t searchPairs(const WorldState& world, Workspace& work, Trace trace);

/// Returns the work that the impulse does.
double applyImpulse(Body& body, Vec2 point, Vec2 impulse);

bool hasExplosionDue(const WorldState& world);
void fireExplosions(Pass& pass);

/// Drag over one pass. It slows what a body had at the start, and what it gains on the way.
struct DragFactors {
    double ofStart = 1;
    double ofGain = 1;

    static DragFactors of(double drag, double time) {
        const double decay = drag * time;
        return decay > 0 ? DragFactors{std::exp(-decay), -std::expm1(-decay) / decay}
                         : DragFactors{};
    }
};

/// Enters in the ledger what the solver's impulses did, and keeps them for warm starting.
void bookSolverWork(Pass& pass);

} // namespace impulselab
