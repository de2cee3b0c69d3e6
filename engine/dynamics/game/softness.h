#pragma once

#include "engine/dynamics/game/step.h"

#include <numbers>

namespace impulselab::game {

/// How a constraint responds to an error in its position: it aims for a speed of −rate · error.
struct Response {
    double rate = 0;
    laws::Softness softness{};

    /// A damped spring on a mass, stepped by implicit Euler, which is stable at any stiffness. See
    /// Catto, "Soft Constraints" (2011) and "Solver2D" (2024).
    static Response ofSpring(double stiffness, double damping, double mass, double time) {
        const double resistance = damping + time * stiffness;
        const double ratio = time * resistance / mass;
        return {resistance > 0 ? stiffness / resistance : 0,
                {ratio / (1 + ratio), 1 / (1 + ratio)}};
    }

    /// That of a contact or a rigid joint. If it is soft, its period is this many substeps.
    static Response of(const Step& step, double period, double dampingRatio) {
        if (step.options.overlap == Overlap::Baumgarte) {
            return {tuning.shareRemoved / step.softSubstep};
        }
        if (step.options.overlap == Overlap::Soft && !step.isSecondHalf) {
            const double frequency = 2 * std::numbers::pi / (period * step.softSubstep);
            return ofSpring(frequency * frequency, 2 * dampingRatio * frequency, 1,
                            step.softSubstep);
        }
        return {};
    }
};

} // namespace impulselab::game
