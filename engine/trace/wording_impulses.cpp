// The words for impacts, forces and solve.

#include "engine/trace/describe.h"

namespace impulselab::wording {
namespace {

using enum Meaning;

constexpr Formula impulseFromSpeeds{"impulse", "effectiveMass * (speedAfter - speedBefore)"};

std::vector<Term> termsOf(const event::Push& push, Meaning meaning,
                          std::initializer_list<Term> more) {
    std::vector<Term> terms{body("a", push.a.body, ShapeA),
                            body("b", push.b.body, ShapeB),
                            {"point", push.pointOnB, "m"},
                            {"direction", push.direction, "", "n", Normal},
                            {"impulse", push.impulse, "N·s", "j", meaning},
                            {"effectiveMass", push.effectiveMass, "kg", "m_eff"},
                            {"speedBefore", push.speedBefore, "m/s", "u", Meaning::Velocity},
                            {"speedAfter", push.speedAfter, "m/s", "u′", Meaning::Velocity}};
    terms.insert(terms.end(), more);
    return terms;
}

std::vector<Term> termsOf(const event::VelocityChange& change, std::initializer_list<Term> more) {
    std::vector<Term> terms{body("body", change.body),
                            {"before", change.before.linear, "m/s", "v", Meaning::Velocity},
                            {"after", change.after.linear, "m/s", "v′", Meaning::Velocity}};
    terms.insert(terms.end(), more);
    return terms;
}

Term gripLimit(double friction, double normalImpulse) {
    return {"limit", friction * normalImpulse, "N·s", "limit", Friction};
}

} // namespace

Wording describe(const event::Exploded& e) {
    return {"explode",
            IMPULSELAB_TEXT(
                "Event",
                "The blast reaches {body} at a distance of {distance}, and gives it {impulse}."),
            termsOf(e.change, {{"point", e.point, "m"},
                               {"strength", e.strength, "N·s", "j_0"},
                               {"distance", e.distance, "m", "d"},
                               {"radius", e.radius, "m", "R"},
                               {"impulse", e.impulse, "N·s", "j", Impulse}}),
            {{"impulse", "strength * (1 - distance / radius)"}}};
}

Wording describe(const event::RoundStarted& e) {
    return {"start_round",
            IMPULSELAB_TEXT(
                "Event", "Round {round} takes the contacts that are approaching now: {contacts}."),
            {count("round", e.round), count("contacts", e.contacts)}};
}

Wording describe(const event::Bounced& e) {
    std::vector<Term> terms =
        termsOf(e.push, Impulse,
                {{"restitution", e.restitution, "", "e"},
                 {"approachSpeed", -e.push.speedBefore, "m/s", "v", Meaning::Velocity},
                 {"loss", e.loss, "J", "loss", Loss}});
    if (!e.alone) {
        return {"bounce",
                IMPULSELAB_TEXT(
                    "Event", "{a} and {b} get equal and opposite impulses of {impulse} "
                             "here, found together with friction and the round's other impulses."),
                std::move(terms),
                {impulseFromSpeeds}};
    }
    return {"bounce",
            IMPULSELAB_TEXT("Event", "{a} and {b} approach at {approachSpeed}. Equal and opposite "
                                     "impulses of {impulse} make them part at {speedAfter}."),
            std::move(terms),
            {{"impulse", "(1 + restitution) * approachSpeed * effectiveMass"},
             {"loss", "(1 - restitution^2) * effectiveMass * approachSpeed^2 / 2"}}};
}

Wording describe(const event::Gripped& e) {
    return {"grip",
            IMPULSELAB_TEXT("Event", "During the impact, friction gives {impulse} against the "
                                     "sliding of {b} on {a}. It can give at most {limit}."),
            termsOf(e.push, Friction,
                    {{"friction", e.friction, "", "μ"},
                     {"normalImpulse", e.normalImpulse, "N·s", "j_n", Impulse},
                     gripLimit(e.friction, e.normalImpulse),
                     {"loss", e.loss, "J", "loss", Loss}}),
            {{"limit", "friction * normalImpulse"}, impulseFromSpeeds}};
}

Wording describe(const event::JointJolted& e) {
    return {
        "jolt_joint",
        IMPULSELAB_TEXT(
            "Event",
            "The joint between {a} and {b} cannot stretch, so it answers at once with {impulse}."),
        termsOf(e.push, Impulse, {count("joint", e.joint)}),
        {impulseFromSpeeds}};
}

Wording describe(const event::EnergyHandedBack& e) {
    return {
        "hand_back",
        IMPULSELAB_TEXT("Event", "Speed along the joints was the integrator's error. Its energy "
                                 "goes back into the swing of {body}."),
        termsOf(e.change, {{"drift", e.drift, "m/s", "v_all", Meaning::Velocity},
                           {"factor", e.factor, "", "k"}}),
        {{"after", e.drift == Vec2{} ? "factor * before" : "drift + factor * (before - drift)"}}};
}

Wording describe(const event::FloorSlowed& e) {
    return {
        "floor_keeps",
        IMPULSELAB_TEXT("Event", "The floor multiplies the horizontal velocity of {body} by "
                                 "{floorKeeps}: a stand-in for friction."),
        termsOf(e.change, {{"floorKeeps", e.floorKeeps, "", "k"},
                           {"vxBefore", e.change.before.linear.x, "m/s", "v_x", Meaning::Velocity},
                           {"vxAfter", e.change.after.linear.x, "m/s", "v′_x", Meaning::Velocity}}),
        {{"vxAfter", "floorKeeps * vxBefore"}}};
}

Wording describe(const event::GravityApplied& e) {
    return {"gravity",
            IMPULSELAB_TEXT(
                "Event",
                "In {time}, gravity adds {change} to the velocity of {body}, whatever its mass."),
            termsOf(e.change, {{"gravity", e.gravity, "m/s²", "g", Force},
                               {"time", e.time, "s", "t"},
                               {"change", e.time * e.gravity, "m/s", "Δv", Force}}),
            {{"change", "gravity * time"}, {"after", "before + change"}}};
}

Wording describe(const event::DragApplied& e) {
    return {"drag",
            IMPULSELAB_TEXT(
                "Event",
                "Drag draws the velocity of {body} towards its terminal velocity, {terminal}."),
            termsOf(e.change, {{"start", e.atStart, "m/s", "v_0", Meaning::Velocity},
                               {"terminal", e.gravity / e.drag, "m/s", "v_end", Meaning::Velocity},
                               {"drag", e.drag, "/s", "k", Force},
                               {"time", e.time, "s", "t"}}),
            {{"after", "terminal + (start - terminal) * exp(-drag * time)"}}};
}

Wording describe(const event::ForceApplied& e) {
    return {
        "force",
        IMPULSELAB_TEXT(
            "Event",
            "In {time}, a force of {force} from outside adds {change} to the velocity of {body}."),
        termsOf(e.change, {{"force", e.force, "N", "F", Force},
                           {"mass", e.mass, "kg", "m"},
                           {"time", e.time, "s", "t"},
                           {"change", e.time / e.mass * e.force, "m/s", "Δv", Force}}),
        {{"change", "force / mass * time"}, {"after", "before + change"}}};
}

Wording describe(const event::SpringPulled& e) {
    return {
        "spring",
        IMPULSELAB_TEXT("Event", "The spring between {a} and {b} is stretched by {stretch}. In "
                                 "{time} it gives {impulse}."),
        termsOf(e.push, Force,
                {count("joint", e.joint),
                 {"stiffness", e.stiffness, "N/m", "k"},
                 {"stretch", e.stretch, "m", "x"},
                 {"damping", e.damping, "N·s/m", "c"},
                 {"stretchSpeed", e.stretchSpeed, "m/s", "v", Meaning::Velocity},
                 {"time", e.time, "s", "t"}}),
        {{"impulse", e.damping == 0 ? "-stiffness * stretch * time"
                                    : "-(stiffness * stretch + damping * stretchSpeed) * time"}}};
}

Wording describe(const event::WarmStarted& e) {
    return {"warm_start",
            e.isFriction ? IMPULSELAB_TEXT("Event", "Friction between {a} and {b} was {force} last "
                                                    "time, so the solver starts from that.")
                         : IMPULSELAB_TEXT("Event", "The force between {a} and {b} was {force} "
                                                    "last time, so the solver starts from that."),
            termsOf(e.push, e.isFriction ? Friction : Impulse,
                    {{"force", e.force, "N", "F", Force}, {"time", e.time, "s", "t"}}),
            {{"impulse", "force * time"}}};
}

Wording describe(const event::IterationStarted& e) {
    return {"start_iteration",
            IMPULSELAB_TEXT("Event", "Iteration {iteration} visits every joint and contact once."),
            {count("iteration", e.iteration)}};
}

Wording describe(const event::ContactPushed& e) {
    const bool isIdle = e.total == 0 && e.push.impulse == 0;
    return {"push",
            isIdle
                ? IMPULSELAB_TEXT("Event", "{a} and {b} are not pressing together here, so the "
                                           "contact gives no impulse. It can push, but never pull.")
                : IMPULSELAB_TEXT("Event",
                                  "The contact of {a} and {b} adds {impulse}. Its total, "
                                  "{total}, may never fall below zero: contacts cannot pull."),
            termsOf(e.push, Impulse, {{"total", e.total, "N·s", "total", Impulse}}),
            {impulseFromSpeeds}};
}

Wording describe(const event::FrictionPushed& e) {
    const bool slides = e.normalImpulse > 0 && std::abs(e.total) >= e.friction * e.normalImpulse;
    return {"friction",
            slides ? IMPULSELAB_TEXT("Event", "Friction between {a} and {b} adds {impulse}. It is "
                                              "at its limit of {limit}, so they slide.")
                   : IMPULSELAB_TEXT("Event", "Friction between {a} and {b} adds {impulse}. Its "
                                              "total, {total}, is within the limit of {limit}."),
            termsOf(e.push, Friction,
                    {{"total", e.total, "N·s", "total", Friction},
                     {"friction", e.friction, "", "μ"},
                     {"normalImpulse", e.normalImpulse, "N·s", "j_n", Impulse},
                     gripLimit(e.friction, e.normalImpulse)}),
            {{"limit", "friction * normalImpulse"}, impulseFromSpeeds}};
}

Wording describe(const event::JointPulled& e) {
    return {"pull_joint",
            IMPULSELAB_TEXT(
                "Event", "The joint between {a} and {b} adds {impulse}, for a total of {total}."),
            termsOf(e.push, Impulse,
                    {count("joint", e.joint), {"total", e.total, "N·s", "total", Impulse}}),
            {impulseFromSpeeds}};
}

Wording describe(const event::IterationEnded& e) {
    return {"end_iteration",
            IMPULSELAB_TEXT("Event",
                            "The largest change of speed in iteration {iteration} was "
                            "{error}. The solver is done when that is within its tolerance."),
            {count("iteration", e.iteration),
             {"error", e.error, "m/s", "error", Meaning::Velocity},
             {"tolerance", e.tolerance, "m/s", "tolerance"},
             {"ratio", e.error / e.tolerance, "", "ratio"}},
            {{"ratio", "error / tolerance"}}};
}

Wording describe(const event::SolvedAtOnce& e) {
    return {"solve_at_once",
            IMPULSELAB_TEXT("Event", "Iterating has stalled at an error of {error}, as it does "
                                     "under a heavy load. So the {contacts} contacts and {joints} "
                                     "joints are solved all at once, as one system of equations."),
            {count("contacts", e.contacts),
             count("joints", e.joints),
             {"error", e.error, "m/s", "error", Meaning::Velocity}}};
}

Wording describe(const event::ImpulsesScaled& e) {
    return {"scale_impulses",
            IMPULSELAB_TEXT(
                "Event", "The iterations were cut off with the contacts pushing too hard. So that "
                         "they add no energy, all their impulses are multiplied by {share}."),
            {{"share", e.share, "", "k"}}};
}

Wording describe(const event::VelocitySolved& e) {
    return {"solved_velocity",
            IMPULSELAB_TEXT("Event",
                            "Together, those impulses change the velocity of {body} by {change}."),
            termsOf(e.change, {{"change", e.change.after.linear - e.change.before.linear, "m/s",
                                "Δv", Impulse}}),
            {{"after", "before + change"}}};
}

} // namespace impulselab::wording
