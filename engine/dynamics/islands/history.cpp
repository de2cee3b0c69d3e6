#include "engine/dynamics/islands/history.h"

#include <limits>
#include <utility>

namespace impulselab {

void History::begin(const WorldState& world, const Island& island) {
    bodies_ = island.bodies;
    frames_.clear();
    motions_.clear();
    record(world, island, false);
}

void History::record(const WorldState& world, const Island& island, bool hasJumped) {
    hasJoints_ = !island.joints.empty();
    frames_.push_back({island.clock, island.ledger, hasJumped});
    for (const BodyId id : island.bodies) {
        motions_.emplace_back(world.bodies[id].pose, world.bodies[id].velocity);
    }
    shown_ = 0;
}

bool History::jumpsAt(double time) const {
    return shown_ + 1 < frames_.size() && frames_[shown_ + 1].jumped &&
           frames_[shown_ + 1].time == time;
}

Ledger History::show(WorldState& world, double time) {
    if (time < frames_.front().time) {
        return {};
    }
    while (shown_ + 1 < frames_.size() && frames_[shown_ + 1].time <= time && !jumpsAt(time)) {
        ++shown_;
    }
    const std::size_t next = std::min(shown_ + 1, frames_.size() - 1);
    const double length = frames_[next].time - frames_[shown_].time;
    const double elapsed = length > 0 ? time - frames_[shown_].time : 0;
    const double share = length > 0 ? elapsed / length : 0;

    // A steady force works faster as its body speeds up, so the ledger follows the energy.
    double energyChange = 0;
    double changeSoFar = 0;
    const auto energyOf = [&](const Body& body) {
        return body.kineticEnergy() + body.potentialEnergy(world.settings.gravity);
    };
    const std::size_t count = bodies_.size();
    for (std::size_t i = 0; i < count; ++i) {
        Body& body = world.bodies[bodies_[i]];
        const auto& [from, before] = motions_[shown_ * count + i];
        const auto& [to, after] = motions_[next * count + i];
        std::tie(body.pose, body.velocity) = std::tie(to, after);
        const double atEnd = energyOf(body);
        std::tie(body.pose, body.velocity) = std::tie(from, before);
        const double atStart = energyOf(body);
        if (share > 0) {
            // The parabola that joins the two poses, with the body's acceleration.
            const double sag = -elapsed * (1 - share) / 2;
            body.velocity = blend(before, after, share);
            body.pose = {from.position + share * (to.position - from.position) +
                             sag * (after.linear - before.linear),
                         from.angle + share * (to.angle - from.angle) +
                             sag * (after.angular - before.angular)};
        }
        energyChange += atEnd - atStart;
        changeSoFar += energyOf(body) - atStart;
    }
    const double booked =
        energyChange == 0 || hasJoints_ ? share : std::clamp(changeSoFar / energyChange, 0.0, 1.0);
    return (1 - booked) * frames_[shown_].ledger + booked * frames_[next].ledger +
           -1 * frames_.front().ledger;
}

void History::replay(WorldState& world, const Ledger& atStart, std::span<History* const> histories,
                     const Drivers& drivers,
                     const std::function<void(const WorldState&)>& listener) {
    std::vector<double> instants;
    for (const History* history : histories) {
        for (const Frame& frame : history->frames_) {
            if (frame.jumped) {
                instants.push_back(frame.time);
            }
        }
    }
    if (instants.empty()) {
        return;
    }
    std::ranges::sort(instants);
    instants.erase(std::ranges::unique(instants).begin(), instants.end());

    const std::vector<Impact> impacts = std::exchange(world.impacts, {});
    const Ledger atEnd = world.ledger;
    const double start = world.time;
    const auto showAll = [&](double time) {
        drivers.placeAll(world, std::min(time - start, world.settings.dt));
        world.ledger = atStart;
        for (History* history : histories) {
            world.ledger = world.ledger + history->show(world, time);
        }
    };
    for (const double time : instants) {
        world.time = time;
        showAll(time);
        listener(world);
        for (History* history : histories) {
            while (history->jumpsAt(time)) {
                ++history->shown_;
            }
        }
        while (world.impacts.size() < impacts.size() &&
               impacts[world.impacts.size()].time <= time) {
            world.lastImpact = world.impacts.emplace_back(impacts[world.impacts.size()]);
            ++world.impactCount;
        }
        showAll(time);
        listener(world);
    }
    showAll(std::numeric_limits<double>::infinity());
    world.impactCount -= std::ssize(world.impacts);
    world.impacts = impacts;
    world.ledger = atEnd;
}

} // namespace impulselab
