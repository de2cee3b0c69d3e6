#pragma once

#include "engine/math/vec2.h"
#include "engine/trace/body_id.h"

#include <cstdint>

namespace impulselab {

enum class JointKind : std::uint8_t { Rod, Spring, Hinge };

/// Ties a point of body a to a point of body b, or of the world when b is noBody.
struct Joint {
    JointKind kind = JointKind::Rod;
    BodyPair pair{};
    Vec2 anchorA{}; ///< In the body's own coordinates.
    Vec2 anchorB{};
    double length = 0;
    double stiffness = 0;
    double damping = 0;

    /// On b, in the last pass: along the joint in x, or for a hinge along the world's x and y.
    Vec2 force{};

    bool isRigid() const { return kind != JointKind::Spring; }
};

} // namespace impulselab
