#include "workshop/stages/film.h"

#include <nlohmann/json.hpp>

namespace impulselab::workshop {
namespace {

constexpr double radiansInDegree = std::numbers::pi / 180;

Json stateOf(const Body& body) {
    return {{"position", toJson(body.pose.position)},
            {"angleDegrees", body.pose.angle / radiansInDegree},
            {"velocity", toJson(body.velocity.linear)},
            {"angularVelocity", body.velocity.angular}};
}

} // namespace

Film::Film(const Scene& scene, int steps, const Answer& answer)
    : settings_(scene.world), frames_(1) {
    for (const BodySpec& spec : scene.bodies) {
        const Body& body = bodies_.emplace_back(spec.make());
        frames_.front().push_back({body.pose, body.velocity});
    }
    const std::vector<Answer> frames = answer["frames"].items();
    if (std::ssize(frames) != steps) {
        throw BadAnswer(Text::tr("The answer has %1 frames, but needs one after each of %2 steps.")
                            .arg(frames.size())
                            .arg(steps));
    }
    for (const Answer& frame : frames) {
        std::vector<State>& states = frames_.emplace_back();
        for (const Answer& body : frame.items()) {
            states.push_back(
                {{body["position"].vector(), body["angleDegrees"].number() * radiansInDegree},
                 {body["velocity"].vector(), body["angularVelocity"].number()}});
        }
        if (states.size() != bodies_.size()) {
            throw BadAnswer(
                Text::tr("A frame has %1 bodies, but needs all %2, the static ones too.")
                    .arg(states.size())
                    .arg(bodies_.size()));
        }
    }
}

Aabb Film::range(BodyId body, int from) const {
    Aabb all{last(body).pose.position, last(body).pose.position};
    for (int step = from; step < steps(); ++step) {
        all = merged(all, {at(step, body).pose.position, at(step, body).pose.position});
    }
    return all;
}

double Film::energyAt(int step) const {
    double energy = 0;
    for (BodyId id = 0; id < std::ssize(bodies_); ++id) {
        Body body = bodies_[id];
        body.pose = at(step, id).pose;
        energy +=
            body.kineticEnergyAt(at(step, id).velocity) + body.potentialEnergy(settings_.gravity);
    }
    return energy;
}

Json FilmCase::request() const {
    Json bodies = Json::array();
    for (const BodySpec& spec : scene().bodies) {
        const Body made = spec.make();
        bodies.push_back(toJson(spec));
        bodies.back().update(
            {{"velocity", toJson(spec.velocity)},
             {"angularVelocity", spec.angularVelocity},
             {"mass", made.isStatic() ? Json() : Json(made.mass)},
             {"inertia", made.isStatic() ? Json() : Json(rounded(made.inertia(), 9))},
             {"restitution", spec.restitution},
             {"friction", spec.friction}});
    }
    return {{"gravity", toJson(scene().world.gravity)},
            {"dt", scene().world.dt},
            {"steps", steps()},
            {"bodies", bodies}};
}

Json FilmCase::ours() const {
    World world = makeWorld(scene());
    Json frames = Json::array();
    for (int step = 0; step < steps(); ++step) {
        world.step();
        Json& frame = frames.emplace_back(Json::array());
        std::ranges::transform(world.state().bodies, std::back_inserter(frame), stateOf);
    }
    return {{"frames", frames}};
}

bool FilmCase::fits(const Answer& answer, Slips slips) const {
    const Film film = filmOf(answer);
    bool isShownHere = false;
    for (const auto& [slip, isSeenIn] : behaviour_.signs) {
        if (has(slips, slip) && !isSeenIn(film)) {
            return false;
        }
        isShownHere = isShownHere || has(slips, slip);
    }
    return isShownHere || behaviour_.fault(film).isEmpty();
}

} // namespace impulselab::workshop
