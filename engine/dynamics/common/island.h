#pragma once

#include "engine/dynamics/constraints/joint_rows.h"

namespace impulselab {

/// A pair whose boxes overlap, and what `narrow` learnt about it.
struct Candidate {
    static constexpr int noContact = -1;

    BodyPair pair;
    double gap = 0;          ///< The shapes are at least this far apart.
    int contact = noContact; ///< Its first. Those of its other pieces follow.
};

/// Bodies that can affect each other in this step, through joints or by meeting. Nothing else can
/// affect them, so an island has its own clock, passes and ledger.
struct Island {
    // All sorted, so that an island does things in an order that no other body changes.
    std::vector<BodyId> bodies;  ///< The dynamic ones.
    std::vector<BodyId> members; ///< Those, and the other bodies that they may meet.
    std::vector<BodyId> driven;  ///< The kinematic bodies that they may meet or are tied to.
    std::vector<int> joints;

    // The part of the step that it lasts for, as times since the start of the step.
    double startsAt = 0;
    double endsAt = 0;
    std::span<const Contact> startContacts; ///< Those that were there before, among others.
    bool isSurveyed =
        false; ///< Its first bounds and broad phases were run for all islands at once.

    // How far it has got.
    double clock = 0;
    double timeLeft = 0;
    int passes = 0;
    std::int64_t axisTests = 0; ///< In the first pass.
    Ledger ledger;
    std::vector<Impact> impacts;

    // The pass in hand.
    std::vector<Candidate> candidates;
    std::int64_t shapeTests = 0;
    std::vector<Contact> contacts;
    std::vector<Contact> previousContacts;
    std::vector<JointRows> jointRows;
    bool hasJumped = false; ///< `impacts` changed a velocity.

    double springEnergy(const WorldState& world) const {
        double total = 0;
        for (const int joint : joints) {
            total += world.energyIn(world.joints[joint]);
        }
        return total;
    }
};

} // namespace impulselab
