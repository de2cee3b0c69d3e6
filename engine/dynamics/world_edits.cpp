// Making a world, and changing it from outside the step.

#include "engine/dynamics/pass.h"
#include "engine/dynamics/world.h"

namespace impulselab {
namespace {

/// Each wall is as thick as the room is long, so it acts as a half-plane.
void addWalls(WorldState& world) {
    if (!world.settings.walls) {
        return;
    }
    const Walls& walls = *world.settings.walls;
    const Vec2 extent = walls.inside.extent();
    const double thickness = 2 * std::max(extent.x, extent.y);
    for (const Vec2 side : {Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
        const bool upright = side.y == 0;
        const double span = 2 * ((upright ? extent.y : extent.x) + thickness);
        const double distance = (upright ? extent.x : extent.y) + thickness / 2;
        world.bodies.push_back(
            {.shape = upright ? Shape::box(thickness, span) : Shape::box(span, thickness),
             .pose = {walls.inside.centre() + distance * side},
             .type = BodyType::Static,
             .restitution = walls.restitution,
             .friction = walls.friction});
    }
}

void dropImpossibleMotion(Body& body) {
    if (body.isStatic()) {
        body.velocity = {};
    } else if (body.isPoint()) {
        body.velocity.angular = 0;
    }
}

} // namespace

World::World(const Settings& settings, std::vector<Body> bodies, std::vector<Joint> joints) {
    state_.settings = settings;
    state_.bodies = std::move(bodies);
    state_.joints = std::move(joints);
    std::ranges::for_each(state_.bodies, dropImpossibleMotion);
    addWalls(state_);
}

void World::addExplosion(const Explosion& explosion) {
    state_.explosions.push_back(explosion);
}

void World::push(BodyId id, Vec2 point, Vec2 impulse) {
    state_.ledger.workIn += applyImpulse(state_.bodies.at(id), point, impulse);
    state_.jolted = true;
}

void World::pull(BodyId id, Vec2 target) {
    // Closing the distance over a few steps smooths the jerks of a mouse into a throw.
    const double dt = state_.settings.dt;
    const double time = std::max(0.05, 2 * dt);
    const Body& held = body(id);
    const Vec2 wanted = (target - held.pose.position) / time - dt / 2 * state_.settings.gravity;
    if (!held.isStatic()) {
        push(id, held.pose.position, held.mass * (wanted - held.velocity.linear));
    }
}

void World::replaceBody(BodyId id, const Body& body) {
    const double before = state_.energy();
    state_.bodies.at(id) = body;
    dropImpossibleMotion(state_.bodies[id]);
    std::erase_if(state_.contacts, [id](const Contact& contact) { return contact.pair.has(id); });
    state_.ledger.workIn += state_.energy() - before;
    state_.jolted = true;
}

void World::replaceSettings(const Settings& settings) {
    const double before = state_.energy();
    if (settings.dt != state_.settings.dt) {
        clockStart_ = state_.time;
        clockSteps_ = 0;
    }
    const BodyId firstWall = state_.firstWall();
    if (settings.walls != state_.settings.walls) {
        std::erase_if(state_.contacts,
                      [firstWall](const Contact& contact) { return contact.pair.b >= firstWall; });
    }
    state_.bodies.resize(firstWall);
    state_.settings = settings;
    addWalls(state_);
    state_.ledger.workIn += state_.energy() - before;
}

World::Scratch::Scratch() = default;
World::Scratch::Scratch(const Scratch& /*other*/) {}
World::Scratch::Scratch(Scratch&& other) noexcept = default;
World::Scratch& World::Scratch::operator=(const Scratch& /*other*/) {
    return *this;
}
World::Scratch& World::Scratch::operator=(Scratch&& other) noexcept = default;
World::Scratch::~Scratch() = default;

Workspace& World::Scratch::get() {
    if (!workspace_) {
        workspace_ = std::make_unique<Workspace>();
    }
    return *workspace_;
}

} // namespace impulselab
