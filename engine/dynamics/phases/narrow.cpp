// Narrow: test each candidate pair's real shapes, and keep a contact for those that touch.

#include "engine/dynamics/phases/narrow.h"

namespace impulselab {
namespace {

/// Makes this pass's contacts, and hands each the forces that it carried in the last one.
/// Pairs must come in sorted order.
class ContactManager {
public:
    explicit ContactManager(Pass& pass) : pass_(pass), contacts_(pass.island.contacts) {
        pass.work.contactCount -= contacts_.size();
        pass.island.previousContacts.swap(contacts_);
        previous_ = pass.number == 1 ? pass.work.startContacts : pass.island.previousContacts;
        contacts_.clear();
    }

    Candidate examine(BodyPair pair, double lookAhead) {
        const Body& a = pass_.world.bodies[pair.a];
        const Body& b = pass_.world.bodies[pair.b];
        const ShapePair shapes{pass_.work.placed[pair.a], pass_.work.placed[pair.b], pair,
                               pass_.trace};
        const Tolerance tolerance = Tolerance::of(a.shape, b.shape);
        const double margin =
            tolerance.touch + (lookAhead > 0 ? travelOf(a, lookAhead) + travelOf(b, lookAhead) : 0);
        const Separation separation = separate(shapes, margin);
        pass_.island.axisTests += pass_.number == 1 ? separation.axesTested : 0;
        if (separation.gap > margin) {
            return {pair, separation.gap};
        }

        Contact contact(pair, findManifold(shapes, separation, tolerance.graze()), tolerance,
                        laws::pairRestitution(a.restitution, b.restitution),
                        laws::pairFriction(a.friction, b.friction));
        for (int i = 0; i < contact.count(); ++i) {
            contact.points[i].touch =
                contact.manifold.measurePoint(i, shapes.a.transform, shapes.b.transform);
        }
        if (contact.count() == 0 || contact.gap() > margin) {
            return {pair, separation.gap};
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
        return {pair, separation.gap, keep(contact)};
    }

    /// Null if the pair had none.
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

    int keep(const Contact& contact) {
        refuseTooManyContacts(pass_.work.contactCount++);
        contacts_.push_back(contact);
        return static_cast<int>(contacts_.size()) - 1;
    }

private:
    double travelOf(const Body& body, double time) const {
        const double speed = length(body.velocity.linear) +
                             std::abs(body.velocity.angular) * body.shape.cornerReach();
        return body.isStatic() ? 0 : time * (speed + time * length(pass_.world.settings.gravity));
    }

    /// Each old point's forces go to the new point nearest to where the old one is now.
    void inherit(Contact& contact, const ShapePair& shapes, double margin) {
        const Contact* old = previousOf(contact.pair);
        if (old == nullptr) {
            return;
        }
        contact.slop = old->slop;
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
            }
        }
    }

    /// v² = 2·a·h, where h is the touching band and a is what presses the point shut.
    double restSpeedOf(const Contact& contact, const ContactPoint& point) const {
        const auto [a, b] = contact.pair;
        const WorldState& world = pass_.world;
        const double pressing = std::max(
            {std::abs(dot(world.settings.gravity, point.touch.normal)),
             dot(pass_.work.pulls[a] - pass_.work.pulls[b], point.touch.normal),
             point.normalForce * (world.bodies[a].inverseMass() + world.bodies[b].inverseMass())});
        return std::sqrt(2 * pressing * contact.tolerance.touch);
    }

    Pass& pass_;
    std::vector<Contact>& contacts_;
    std::span<const Contact> previous_;
};

void addUpPulls(Pass& pass) {
    for (const BodyId id : pass.island.bodies) {
        pass.work.pulls[id] = {};
    }
    for (const int index : pass.island.joints) {
        const Joint& joint = pass.world.joints[index];
        const Vec2 onB = pass.world.forceOnB(joint);
        for (const auto& [id, force] :
             {std::pair(joint.pair.a, -onB), std::pair(joint.pair.b, onB)}) {
            if (pass.world.isDynamic(id)) {
                pass.work.pulls[id] += force / pass.world.bodies[id].mass;
            }
        }
    }
}

} // namespace

Tally findContactsWithin(Pass& pass, double lookAhead) {
    Island& island = pass.island;
    island.work += budget::forPass + budget::forBody * std::ssize(island.bodies) +
                   budget::forPair * std::ssize(island.candidates);
    if (!island.joints.empty() && !island.candidates.empty()) {
        addUpPulls(pass);
    }
    ContactManager manager(pass);
    for (Candidate& candidate : island.candidates) {
        candidate = manager.examine(candidate.pair, lookAhead);
    }
    const std::int64_t touching = std::ranges::count_if(island.contacts, &Contact::touches);
    return {touching, std::ssize(island.candidates)};
}

Tally findContacts(Pass& pass) {
    return findContactsWithin(pass, 0);
}

Tally keepContacts(Pass& pass) {
    ContactManager manager(pass);
    for (const Candidate& candidate : pass.island.candidates) {
        if (const Contact* contact = manager.previousOf(candidate.pair)) {
            manager.keep(*contact);
        }
    }
    return {};
}

} // namespace impulselab
