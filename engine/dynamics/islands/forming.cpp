// Which bodies are in each island: at first, and after some have reached further than was expected.

#include "engine/dynamics/detection/detection.h"
#include "engine/dynamics/islands/islands.h"
#include "engine/dynamics/state/groups.h"

namespace impulselab {
namespace {

void sortWithoutRepeats(auto& items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

void moveAll(std::vector<int>& from, std::vector<int>& to) {
    to.insert(to.end(), from.begin(), from.end());
    from.clear();
}

} // namespace

void Islands::form() {
    const Island& whole = own_.whole;
    startJoints_ = world_.joints;
    survey(Phase::Bounds, {});
    survey(Phase::Broad, {});
    for (int i = 0; i < std::ssize(whole.bodies); ++i) {
        const BodyId id = whole.bodies[i];
        own_.starts[id] = {world_.bodies[id].pose, world_.bodies[id].velocity, work_.boxes[id]};
        own_.places[id] = i; // Until the islands are known.
    }
    Groups groups(whole.bodies.size());
    const auto connect = [&](BodyPair pair) {
        if (world_.isDynamic(pair.a) && world_.isDynamic(pair.b)) {
            groups.unite({own_.places[pair.a], own_.places[pair.b]});
        }
    };
    std::ranges::for_each(whole.joints, connect,
                          [this](int joint) { return world_.joints[joint].pair; });
    std::ranges::for_each(whole.candidates, connect, &Candidate::pair);

    std::vector<std::size_t> sizes;
    for (int i = 0; i < std::ssize(whole.bodies); ++i) {
        const int lowest = groups.lowestOf(i);
        int& place = own_.places[whole.bodies[i]];
        place = lowest == i ? static_cast<int>(count_++) : own_.places[whole.bodies[lowest]];
        sizes.resize(count_);
        ++sizes[place];
    }
    own_.islands.resize(std::max(count_, own_.islands.size()));
    for (std::size_t place = 0; place < own_.islands.size(); ++place) {
        ScheduledIsland& island = own_.islands[place];
        // A heap's place in the list wanders, and would leave a heap's memory in each.
        if (island.bodies.capacity() > 4 * (place < count_ ? sizes[place] : 0) + 16) {
            island = {};
        }
        island.bodies.clear();
        island.members.clear();
        island.joints.clear();
        island.wasCapped = false;
    }
    fill();
    std::ranges::for_each(all(), [this](ScheduledIsland& island) { begin(island); });
    handOutPairs();
}

void Islands::fill() {
    for (const BodyId id : own_.whole.bodies) {
        all()[own_.places[id]].bodies.push_back(id);
        all()[own_.places[id]].members.push_back(id);
    }
    for (const Candidate& candidate : own_.whole.candidates) {
        for (const BodyId id : {candidate.pair.a, candidate.pair.b}) {
            if (!world_.isDynamic(id)) {
                islandOf(candidate.pair).members.push_back(id);
            }
        }
    }
    for (const int joint : own_.whole.joints) {
        islandOf(world_.joints[joint].pair).joints.push_back(joint);
    }
}

ScheduledIsland& Islands::islandOf(BodyPair pair) {
    return all()[own_.places[world_.isDynamic(pair.a) ? pair.a : pair.b]];
}

void Islands::handOutPairs() {
    if (count_ == 0) {
        return; // They have not been formed yet.
    }
    for (const Candidate& candidate : own_.whole.candidates) {
        islandOf(candidate.pair).candidates.push_back(candidate);
    }
    for (ScheduledIsland& island : all()) {
        island.isSurveyed = true;
    }
}

void Islands::findDriven(Island& island) const {
    if (island.members.size() > 1) {
        sortWithoutRepeats(island.members);
    }
    island.driven.clear();
    const auto consider = [&](BodyId id) {
        if (id != noBody && world_.bodies[id].isKinematic()) {
            island.driven.push_back(id);
        }
    };
    std::ranges::for_each(island.members, consider);
    for (const int joint : island.joints) {
        consider(world_.joints[joint].pair.a);
        consider(world_.joints[joint].pair.b);
    }
    if (island.driven.size() > 1) {
        sortWithoutRepeats(island.driven);
    }
}

/// The tree holds each body where its first box put it, so it finds all but other strays.
std::vector<BodyPair> Islands::pairsReachedBy(std::span<ScheduledIsland* const> justRun) {
    std::vector<BodyPair> pairs;
    bool hasStrays = false;
    for (const ScheduledIsland* island : justRun) {
        for (const BodyId id : island->bodies) {
            const Aabb& reach = work_.reach[id];
            if (reach == own_.starts[id].box) {
                continue;
            }
            hasStrays = true;
            strays_.push_back(id);
            const auto consider = [&](BodyId other) {
                if (reach.overlaps(work_.reach[other]) && other != id &&
                    work_.filter.allows(ordered(id, other))) {
                    pairs.push_back(ordered(id, other));
                }
            };
            forEachNear(world_, finder(), own_.whole.members, reach, consider);
            PairSearch::refuseTooMany(pairs.size());
        }
    }
    if (hasStrays) {
        sortWithoutRepeats(strays_);
        searchPairs(world_, work_.filter, work_.reach, strays_, work_.ofIsland, {});
        std::ranges::copy(work_.ofIsland.search.pairs(), std::back_inserter(pairs));
    }
    return pairs;
}

/// Returns the island that has grown; null if the two were in one already.
ScheduledIsland* Islands::join(BodyPair pair) {
    if (!world_.isDynamic(pair.a) || !world_.isDynamic(pair.b)) {
        ScheduledIsland& island = islandOf(pair);
        const BodyId fixed = world_.isDynamic(pair.a) ? pair.b : pair.a;
        const auto place = std::ranges::lower_bound(island.members, fixed);
        if (place != island.members.end() && *place == fixed) {
            return nullptr;
        }
        island.members.insert(place, fixed);
        return &island;
    }
    const auto [first, second] = ordered(own_.places[pair.a], own_.places[pair.b]);
    if (first == second) {
        return nullptr;
    }
    ScheduledIsland& kept = all()[first];
    ScheduledIsland& absorbed = all()[second];
    for (const BodyId id : absorbed.bodies) {
        own_.places[id] = first;
    }
    kept.wasCapped = kept.wasCapped || absorbed.wasCapped || absorbed.cappedInPass > 0;
    const auto known = std::ssize(kept.members);
    moveAll(absorbed.members, kept.members);
    std::ranges::inplace_merge(kept.members, kept.members.begin() + known);
    moveAll(absorbed.bodies, kept.bodies);
    moveAll(absorbed.joints, kept.joints);
    rewind(absorbed);
    return &kept;
}

/// An island with a body that left its box takes in what that body reached. Returns the islands
/// that must run again, back at their start.
std::vector<ScheduledIsland*> Islands::regroup(std::span<ScheduledIsland* const> justRun) {
    std::vector<ScheduledIsland*> again;
    for (const BodyPair pair : pairsReachedBy(justRun)) {
        if (ScheduledIsland* grown = join(pair)) {
            again.push_back(grown);
        }
    }
    sortWithoutRepeats(again);
    std::erase_if(again, [](const ScheduledIsland* island) { return island->bodies.empty(); });
    for (ScheduledIsland* island : again) {
        std::ranges::sort(island->bodies);
        std::ranges::sort(island->joints);
        island->wasCapped = island->wasCapped || island->cappedInPass > 0;
        rewind(*island);
    }
    return again;
}

} // namespace impulselab
