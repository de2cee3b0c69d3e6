// Narrow: test each candidate pair's real shapes, and keep a contact for those that touch.

#include "engine/dynamics/detection/detection.h"

namespace impulselab {
namespace {

/// Makes this pass's contacts, and hands each the forces that it carried in the last one.
/// Pairs must come in sorted order.
class ContactManager {
public:
    explicit ContactManager(Pass& pass) : pass_(pass), contacts_(pass.island.contacts) {
        pass.work.contactCount -= contacts_.size();
        pass.island.previousContacts.swap(contacts_);
        previous_ =
            pass.island.passes == 1 ? pass.island.startContacts : pass.island.previousContacts;
        contacts_.clear();
    }

    Candidate examine(BodyPair pair, double lookAhead) {
        const Body& a = pass_.world.bodies[pair.a];
        const Body& b = pass_.world.bodies[pair.b];
        const double margin = Tolerance::of(a.shape, b.shape).touch +
                              (lookAhead > 0 ? travelOf(a, lookAhead) + travelOf(b, lookAhead) : 0);
        const int first = static_cast<int>(contacts_.size());
        double gap = 0;
        if (a.shape.isConvex() && b.shape.isConvex()) {
            gap = examinePieces(pair, {}, margin);
        } else {
            forEachPiecePair(a.shape, b.shape,
                             [&](PiecePair pieces) { examinePieces(pair, pieces, margin); });
        }
        return {pair, gap, std::ssize(contacts_) > first ? first : Candidate::noContact};
    }

    /// Each that the pair had, in turn; then null.
    const Contact* previousOf(BodyPair pair) {
        if (!previous_.empty() && previous_.front().pair != pair) {
            previous_ = {std::ranges::lower_bound(previous_, pair, {}, &Contact::pair),
                         previous_.end()};
        }
        if (previous_.empty() || previous_.front().pair != pair) {
            return nullptr;
        }
        return std::exchange(previous_, previous_.subspan(1)).data();
    }

    void keep(const Contact& contact) {
        refuseTooManyContacts(pass_.work.contactCount++);
        contacts_.push_back(contact);
    }

private:
    /// Returns how far apart they are, at least.
    double examinePieces(BodyPair pair, PiecePair pieces, double margin) {
        const Body& a = pass_.world.bodies[pair.a];
        const Body& b = pass_.world.bodies[pair.b];
        const ShapePair shapes{pass_.work.placed[pair.a], pass_.work.placed[pair.b], pair,
                               pass_.trace};
        const Tolerance tolerance = Tolerance::of(a.shape, b.shape);
        const PieceTest test =
            testPieces(a.shape, b.shape, shapes, pieces, margin, tolerance.graze());
        ++pass_.island.shapeTests;
        pass_.island.axisTests += pass_.island.passes == 1 ? test.axesTested : 0;
        if (test.manifold.count == 0) {
            return test.gap;
        }

        Contact contact(pair, test.manifold, tolerance, restitutionOf(a, b), frictionOf(a, b));
        contact.pieces = pieces;
        if (a.staticFriction || b.staticFriction) {
            contact.staticFriction = staticFrictionOf(a, b);
        }
        for (int i = 0; i < contact.count(); ++i) {
            contact.points[i].touch =
                contact.manifold.measurePoint(i, shapes.a.transform, shapes.b.transform);
        }
        if (contact.gap() > margin) {
            return test.gap;
        }
        inherit(contact, shapes, margin);
        for (int i = 0; i < contact.count(); ++i) {
            ContactPoint& point = contact.points[i];
            point.restSpeed = restSpeedOf(contact, point);
            if (contact.touchesAt(i)) {
                pass_.trace(event::ContactPointFound{pair, point.touch.point, point.touch.normal,
                                                     -point.touch.gap});
            }
        }
        keep(contact);
        return test.gap;
    }

    const Contact* previousOf(const Contact& contact) {
        if (!previous_.empty() && previous_.front().key() != contact.key()) {
            previous_ = {std::ranges::lower_bound(previous_, contact.key(), {}, &Contact::key),
                         previous_.end()};
        }
        return !previous_.empty() && previous_.front().key() == contact.key()
                   ? previousOf(contact.pair)
                   : nullptr;
    }

    double travelOf(const Body& body, double time) const {
        const double speed = length(body.velocity.linear) +
                             std::abs(body.velocity.angular) * body.shape.cornerReach();
        return body.isStatic() ? 0 : time * (speed + time * length(pass_.world.settings.gravity));
    }

    /// Each old point's forces go to the new point nearest to where the old one is now.
    void inherit(Contact& contact, const ShapePair& shapes, double margin) {
        const Contact* old = previousOf(contact);
        if (old == nullptr) {
            return;
        }
        contact.slop = old->slop;
        contact.slid = old->slid;
        contact.passesHeld = old->passesHeld;
        contact.creep = old->creep;
        for (int i = 0; i < old->count(); ++i) {
            const Vec2 now =
                old->manifold.measurePoint(i, shapes.a.transform, shapes.b.transform).point;
            const auto distanceTo = [&](int index) {
                return lengthSquared(contact.points[index].touch.point - now);
            };
            const int nearest = contact.count() == 2 && distanceTo(1) < distanceTo(0) ? 1 : 0;
            if (contact.points[nearest].touch.gap <= margin) {
                contact.points[nearest].normalForce += old->points[i].normalForce;
                contact.points[nearest].frictionForce += old->points[i].frictionForce;
                if (old->points[i].landingSpeed > 0) {
                    contact.points[nearest].landingSpeed = old->points[i].landingSpeed;
                    contact.points[nearest].landingImpulse = old->points[i].landingImpulse;
                }
            }
        }
    }

    /// v² = 2·a·h, where h is the touching band and a is what presses the point shut.
    double restSpeedOf(const Contact& contact, const ContactPoint& point) const {
        const auto [a, b] = contact.pair;
        const WorldState& world = pass_.world;
        const double pressing = std::max(
            {std::abs(dot(world.settings.gravity, point.touch.normal)),
             dot(world.bodies[a].inverseMass() * world.bodies[a].force -
                     world.bodies[b].inverseMass() * world.bodies[b].force,
                 point.touch.normal),
             dot(pass_.work.pulls[a] - pass_.work.pulls[b], point.touch.normal),
             point.normalForce * (world.bodies[a].inverseMass() + world.bodies[b].inverseMass())});
        return std::sqrt(2 * pressing * contact.tolerance.touch);
    }

    Pass& pass_;
    std::vector<Contact>& contacts_;
    std::span<const Contact> previous_;
};

void addUpSupports(Pass& pass) {
    for (const BodyId id : pass.island.bodies) {
        pass.work.supports[id] = {};
    }
    for (const Contact& contact : pass.island.contacts) {
        const auto [a, b] = contact.pair;
        for (const ContactPoint& point : contact.points) {
            const Vec2 normal = point.touch.normal;
            const Vec2 onB =
                point.normalForce * normal + point.frictionForce * perpendicular(normal);
            pass.work.supports[a] -= pass.world.bodies[a].inverseMass() * onB;
            pass.work.supports[b] += pass.world.bodies[b].inverseMass() * onB;
        }
    }
}

void addUpPulls(Pass& pass) {
    for (const BodyId id : pass.island.bodies) {
        pass.work.pulls[id] = {};
    }
    for (const int index : pass.island.joints) {
        const Joint& joint = pass.world.joints[index];
        const Vec2 onB = pass.world.forceOnB(joint);
        const Vec2 onA = joint.kind == JointKind::Pulley ? pass.world.forceOnA(joint) : -onB;
        for (const auto& [id, force] :
             {std::pair(joint.pair.a, onA), std::pair(joint.pair.b, onB)}) {
            if (pass.world.isDynamic(id)) {
                pass.work.pulls[id] += force / pass.world.bodies[id].mass;
            }
        }
    }
}

} // namespace

void findContacts(Pass& pass, double lookAhead) {
    Island& island = pass.island;
    island.shapeTests = 0;
    const bool feelsAir = std::ranges::any_of(
        island.bodies, [&](BodyId id) { return pass.world.bodies[id].airDrag > 0; });
    if (feelsAir || (!island.joints.empty() && !island.candidates.empty())) {
        addUpPulls(pass);
    }
    ContactManager manager(pass);
    for (Candidate& candidate : island.candidates) {
        candidate = manager.examine(candidate.pair, lookAhead);
    }
    if (feelsAir) {
        addUpSupports(pass);
    }
    std::int64_t touching = 0;
    BodyPair counted;
    for (const Contact& contact : island.contacts) {
        touching +=
            contact.touches() && std::exchange(counted, contact.pair) != contact.pair ? 1 : 0;
    }
    pass.report(touching, std::ssize(island.candidates));
}

void keepContacts(Pass& pass) {
    ContactManager manager(pass);
    for (const Candidate& candidate : pass.island.candidates) {
        while (const Contact* contact = manager.previousOf(candidate.pair)) {
            manager.keep(*contact);
        }
    }
}

} // namespace impulselab
