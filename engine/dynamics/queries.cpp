#include "engine/dynamics/queries.h"

#include "engine/dynamics/workspace.h"

namespace impulselab {

namespace {

struct BeamWatcher : Observer {
    BeamReport report;

    void onEvent(const Event& event, const std::source_location& /*where*/) override {
        if (const auto* entered = std::get_if<event::RayEnteredCell>(&event)) {
            report.cellsEntered.push_back(entered->cellBox);
        } else if (const auto* tested = std::get_if<event::RayTestedShape>(&event)) {
            report.bodiesTested.push_back(tested->body);
        }
    }
};

Workspace withShapesPlaced(const WorldState& world) {
    Workspace work;
    work.prepare(world);
    placeShapes(world, work, work.whole.members);
    return work;
}

} // namespace

Inspection inspect(const WorldState& world) {
    Workspace work = withShapesPlaced(world);
    Inspection found;
    found.boxTests =
        searchPairs(world, work.filter, work.boxes, work.whole.members, work.ofWorld, {});
    for (const BodyPair pair : work.ofWorld.search.pairs()) {
        const ShapePair shapes{work.placed[pair.a], work.placed[pair.b]};
        const Separation separation = separate(shapes, 0);
        if (separation.gap >= 0) {
            continue;
        }
        refuseTooManyContacts(found.overlaps.size());
        Overlap overlap{pair, separation.normal, -separation.gap, {}};
        const Manifold manifold = findManifold(shapes, separation, 0);
        const double rounding = Tolerance{}.meet();
        for (int i = 0; i < manifold.count; ++i) {
            const Touch touch = manifold.measurePoint(i, shapes.a.transform, shapes.b.transform);
            if (touch.gap <= rounding) {
                overlap.points.push_back(touch.point);
            }
        }
        found.overlaps.push_back(std::move(overlap));
    }
    found.boxes = std::move(work.boxes);
    found.candidates = work.ofWorld.search.pairs();
    return found;
}

Survey survey(const WorldState& world) {
    Workspace work = withShapesPlaced(world);
    buildTree(world, work.boxes, work.whole.members, work.ofWorld.tree, {});
    return {std::move(work.boxes), std::move(work.ofWorld.tree)};
}

event::AxisTested testAxis(const WorldState& world, BodyPair pair, double angle) {
    const PlacedShape a(world.bodies.at(pair.a).shape, world.poseOf(pair.a));
    const PlacedShape b(world.bodies.at(pair.b).shape, world.poseOf(pair.b));
    return testAxis({a, b, pair}, Mat22::rotation(angle).column1);
}

std::pair<BodyId, double> nearestBody(const WorldState& world, Vec2 point, BodyId except) {
    std::pair<BodyId, double> nearest{noBody, std::numeric_limits<double>::infinity()};
    PlacedShape placed;
    for (const bool statics : {true, false}) {
        for (BodyId id = 0; id < world.firstWall(); ++id) {
            if (id != except && world.bodies[id].isStatic() == statics) {
                placed.place(world.bodies[id].shape, world.bodies[id].pose);
                const double distance = length(placed.nearestTo(point) - point);
                nearest = distance <= nearest.second ? std::pair(id, distance) : nearest;
            }
        }
    }
    return nearest;
}

std::vector<Touching> contactsOf(const WorldState& world) {
    std::vector<Touching> found;
    for (const Contact& contact : world.contacts) {
        for (int i = 0; i < contact.count(); ++i) {
            const Touch touch = world.touchNow(contact, i);
            const ContactPoint& point = contact.points[i];
            if (touch.gap <= contact.tolerance.touch || point.carriesLoad()) {
                found.push_back({contact.pair, touch.point, touch.normal, -touch.gap,
                                 point.normalForce, point.frictionForce});
            }
        }
    }
    return found;
}

std::vector<IslandReport> islandsOf(const WorldState& world) {
    std::vector<IslandReport> islands;
    for (BodyId id = 0; id < std::ssize(world.memory); ++id) {
        if (const BodyMemory& memory = world.memory[id]; memory.island > 0) {
            islands.resize(std::max<std::size_t>(islands.size(), memory.island));
            IslandReport& island = islands[memory.island - 1];
            island.number = memory.island;
            island.treatment = memory.treatment;
            island.bodies.push_back(id);
        }
    }
    std::erase_if(islands, [](const IslandReport& island) { return island.bodies.empty(); });
    return islands;
}

double numericalShare(const WorldState& world) {
    double band = 0;
    for (const Body& body : world.bodies) {
        band += body.isDynamic() ? body.mass * 2 * Tolerance::of(body.shape).touch : 0;
    }
    const double settling = length(world.settings.gravity) * band;
    const double error = std::abs(
        world.ledger.numerical() -
        std::clamp(world.ledger.solverError + world.ledger.correctionError, -settling, settling));
    const double inPlay = std::max(world.mostEnergyInPlay, world.energyInPlay());
    return inPlay > 0 ? error / inPlay : 0;
}

std::vector<Force> forcesOn(const WorldState& world, BodyId id) {
    const Body& body = world.bodies.at(id);
    std::vector<Force> forces{
        {ForceKind::Weight, body.pose.position, body.mass * world.settings.gravity},
        {ForceKind::Drag, body.pose.position, -body.drag * body.momentum()}};
    const auto sideOf = [id](BodyPair pair) { return pair.b == id ? 1.0 : -1.0; };
    for (const Contact& contact : world.contacts) {
        for (int i = 0; contact.pair.has(id) && i < contact.count(); ++i) {
            const Touch touch = world.touchNow(contact, i);
            const Vec2 normal = sideOf(contact.pair) * touch.normal;
            forces.push_back(
                {ForceKind::Normal, touch.point, contact.points[i].normalForce * normal});
            forces.push_back({ForceKind::Friction, touch.point,
                              contact.points[i].frictionForce * perpendicular(normal)});
        }
    }
    for (const Joint& joint : world.joints) {
        if (joint.pair.has(id)) {
            const Segment anchors = world.anchorsOf(joint);
            forces.push_back({ForceKind::Joint, joint.pair.b == id ? anchors.to : anchors.from,
                              sideOf(joint.pair) * world.forceOnB(joint)});
        }
    }
    std::erase_if(forces, [&](const Force& force) {
        return body.isStatic() || length(force.force) < 1e-9 * body.mass;
    });
    return forces;
}

RayCaster::RayCaster(const WorldState& world) {
    Workspace work = withShapesPlaced(world);
    buildTree(world, work.boxes, work.whole.members, tree_, {});
    shapes_ = std::move(work.placed);
}

std::vector<RayHit> RayCaster::cast(const Segment& ray, RayMode mode, Observer* observer) const {
    return castRay(ray, mode, tree_, shapes_, Trace(observer));
}

std::vector<RayHit> raycast(const WorldState& world, const Segment& ray, RayMode mode,
                            Observer* observer) {
    return RayCaster(world).cast(ray, mode, observer);
}

BeamReport castBeam(const WorldState& world) {
    BeamWatcher watcher;
    if (const std::optional<Beam>& ray = world.settings.ray;
        ray && length(ray->to - ray->from) > 0) {
        watcher.report.hits = raycast(world, {ray->from, ray->to}, ray->hits, &watcher);
    }
    return watcher.report;
}

} // namespace impulselab
