#pragma once

#include "engine/trace/body_id.h"

#include <functional>

namespace impulselab {

class World;

/// An edit that a world makes to itself, before the first step that begins at or after `time`.
struct TimedChange {
    static constexpr int noJoint = -1;

    double time = 0;

    /// It must depend on nothing but its arguments, or a run would not repeat.
    std::function<void(World&, const TimedChange&)> make{};

    /// What it is about, if anything. The world keeps these right as bodies and joints come and go,
    /// and drops a change whose subject has gone.
    BodyId body = noBody;
    int joint = noJoint;
};

} // namespace impulselab
