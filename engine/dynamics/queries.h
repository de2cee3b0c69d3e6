#pragma once

#include "engine/collision/raycast.h"
#include "engine/dynamics/world_state.h"

namespace impulselab {

struct Overlap {
    BodyPair pair;
    Vec2 normal; ///< From a to b.
    double depth = 0;
    std::vector<Vec2> points;
};

/// What collision detection finds in a world as it stands, with tight boxes and no tolerance.
struct Inspection {
    std::vector<Aabb> boxes;
    std::vector<BodyPair> candidates;
    std::int64_t boxTests = 0;
    std::vector<Overlap> overlaps;
};

Inspection inspect(const WorldState& world);

/// The hits come nearest first. Throws std::invalid_argument for a ray of no length.
std::vector<RayHit> raycast(const WorldState& world, const Segment& ray,
                            RayMode mode = RayMode::Nearest, Observer* observer = nullptr);

} // namespace impulselab
