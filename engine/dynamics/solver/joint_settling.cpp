#include "engine/dynamics/solver/joint_settling.h"

#include "engine/dynamics/solver/impact_round.h"

#include <map>
#include <numeric>
#include <utility>

namespace impulselab {
namespace {

/// A linkage that is nearly at rest has no motion to hand energy back to.
constexpr double largestSpeedUp = 1.1;

/// Bodies that rods and hinges hold together.
struct Linkage {
    std::vector<BodyId> bodies;
    bool isAnchored = false;
};

bool anyJointStretchesFasterThan(const Pass& pass, double speed) {
    for (int joint = 0; joint < std::ssize(pass.world.joints); ++joint) {
        const JointRows rows(pass.world, joint, pass.work.movers);
        const auto isFast = [speed](const Row& row) { return std::abs(row.startSpeed) > speed; };
        if (pass.world.joints[joint].isRigid() && std::ranges::any_of(rows.rows(), isFast)) {
            return true;
        }
    }
    return false;
}

/// By union-find: each body points towards the one that leads its linkage.
std::map<BodyId, Linkage> linkagesOf(const WorldState& world) {
    std::vector<BodyId> towards(world.bodies.size());
    std::iota(towards.begin(), towards.end(), 0);
    const auto leaderOf = [&](BodyId id) {
        while (towards[id] != id) {
            id = towards[id] = towards[towards[id]];
        }
        return id;
    };
    const auto moves = [&](BodyId id) { return id != noBody && !world.bodies[id].isStatic(); };
    for (const Joint& joint : world.joints) {
        if (joint.isRigid() && moves(joint.pair.a) && moves(joint.pair.b)) {
            const BodyId leader = leaderOf(joint.pair.b);
            towards[leaderOf(joint.pair.a)] = leader;
        }
    }
    std::map<BodyId, Linkage> linkages;
    for (const Joint& joint : world.joints) {
        for (const auto& [end, other] : {joint.pair, BodyPair{joint.pair.b, joint.pair.a}}) {
            if (joint.isRigid() && moves(end)) {
                linkages[leaderOf(end)].isAnchored |= !moves(other);
            }
        }
    }
    for (BodyId id = 0; id < world.bodyCount(); ++id) {
        if (const auto linkage = linkages.find(leaderOf(id)); linkage != linkages.end()) {
            linkage->second.bodies.push_back(id);
        }
    }
    return linkages;
}

/// Scales the motion up until it has its old energy, and returns the energy that this added.
/// A free linkage keeps its momentum: only the motion about its centre of mass is scaled.
double handEnergyBack(Pass& pass, const Linkage& linkage) {
    Movers& movers = pass.work.movers;
    double mass = 0;
    Vec2 momentum;
    for (const BodyId id : linkage.bodies) {
        mass += pass.world.bodies[id].mass;
        momentum += pass.world.bodies[id].momentum();
    }
    const Velocity drift{linkage.isAnchored ? Vec2{} : momentum / mass};
    double before = 0;
    double now = 0;
    for (const BodyId id : linkage.bodies) {
        const Body& body = pass.world.bodies[id];
        before +=
            body.kineticEnergyAt({body.velocity.linear - drift.linear, body.velocity.angular});
        now += body.kineticEnergyAt(
            {movers[id].velocity.linear - drift.linear, movers[id].velocity.angular});
    }
    const double factor = now > 0 ? std::min(std::sqrt(before / now), largestSpeedUp) : 1;
    for (const BodyId id : linkage.bodies) {
        const Velocity settled = movers[id].velocity;
        movers[id].velocity = blend(drift, settled, factor);
        pass.trace(
            event::EnergyHandedBack{{id, settled, movers[id].velocity}, drift.linear, factor});
    }
    return (factor * factor - 1) * now;
}

} // namespace

void settleJoints(Pass& pass) {
    WorldState& world = pass.world;
    const bool jolted = std::exchange(world.jolted, false);
    if (!anyJointStretchesFasterThan(pass, jolted ? convergedSpeed
                                                  : Tolerance{}.creepSpeed(world.settings.dt))) {
        return;
    }
    const double work = ImpactRound(pass).stopJoints();
    if (jolted) {
        world.ledger.lostToImpacts -= work;
        return;
    }
    world.ledger.integratorError += work;
    for (const auto& [leader, linkage] : linkagesOf(world)) {
        world.ledger.integratorError += handEnergyBack(pass, linkage);
    }
}

} // namespace impulselab
