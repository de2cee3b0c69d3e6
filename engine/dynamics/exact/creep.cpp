#include "engine/dynamics/exact/creep.h"

namespace impulselab {
namespace {

bool isHeld(const ExactPass& pass, const ContactRows& rows) {
    const Contact& contact = pass.island.contacts[rows.contact()];
    const Manifold& manifold = contact.manifold;
    const bool canRoll = manifold.incidentRadius > 0 || !(manifold.hasFace || manifold.isOnRing);
    return !canRoll && rows.friction() > 0 && contact.normalForce() > 0 &&
           !rows.slides(pass.work.solverBodies);
}

/// How far the two bodies' points, which were together at the start of the pass, now lie apart
/// along the contact.
double slipOf(const ExactPass& pass, const Contact& contact) {
    const auto carriedBy = [&](BodyId id) {
        const Body& body = pass.world.bodies[id];
        return frameOf(body.shape, body.pose)
            .toWorld(pass.work.placed[id].transform.toLocal(contact.points[0].touch.point));
    };
    return cross(pass.world.touchNow(contact, 0).normal,
                 carriedBy(contact.pair.b) - carriedBy(contact.pair.a));
}

/// The contacts of two bodies are taken together, or they would pull against each other.
void forEachPair(Island& island, const auto& visit) {
    for (auto first = island.contacts.begin();
         first != island.contacts.end() && !island.driven.empty();) {
        const auto last =
            std::ranges::upper_bound(first, island.contacts.end(), first->pair, {}, &Contact::pair);
        visit(std::span(first, last));
        first = last;
    }
}

} // namespace

void countPassesHeld(ExactPass& pass) {
    forEachPair(pass.island, [&](std::span<Contact> contacts) {
        const bool sticks = std::ranges::any_of(
            std::ranges::equal_range(pass.exact.contactRows, contacts.front().pair, {},
                                     &ContactRows::pair),
            [&](const ContactRows& rows) { return isHeld(pass, rows); });
        for (Contact& contact : contacts) {
            contact.passesHeld =
                sticks ? 1 + (contact.passesHeld > 0 && !pass.island.hasJumped ? 1 : 0) : 0;
        }
    });
}

void measureCreep(ExactPass& pass) {
    forEachPair(pass.island, [&](std::span<Contact> contacts) {
        double creep = 0;
        for (const Contact& contact : contacts) {
            // In the pass in which it comes to a stop, it really does slide.
            creep += contact.creep + (contact.passesHeld > 1 ? slipOf(pass, contact) : 0);
        }
        for (Contact& contact : contacts) {
            contact.creep = creep / static_cast<double>(contacts.size());
        }
    });
}

} // namespace impulselab
