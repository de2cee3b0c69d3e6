#pragma once

#include "engine/dynamics/state/world_state.h"

#include <box2d/box2d.h>
#include <vector>

namespace impulselab::test {

/// The same bodies and hinges in Box2D, which is only ever linked into this benchmark.
class Box2dWorld {
public:
    explicit Box2dWorld(const WorldState& start);

    void step() { world_.Step(static_cast<float>(start_.settings.dt), 8, 3); }

    /// Its poses and velocities, so that both engines are judged by the same code.
    WorldState state() const;

private:
    WorldState start_;
    b2World world_;
    std::vector<b2Body*> bodies_;
};

} // namespace impulselab::test
