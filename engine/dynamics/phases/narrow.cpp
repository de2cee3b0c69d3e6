// Narrow: test each candidate pair's real shapes, and keep a contact for those that touch.

#include "engine/dynamics/pass.h"

namespace impulselab {
namespace {

/// Makes this pass's contacts, and hands each the forces that it carried in the last one.
class ContactManager {
public:
    explicit ContactManager(Pass& pass)
        : pass_(pass), world_(pass.world), previous_(pass.work.previousContacts) {
        previous_.swap(world_.contacts);
        world_.contacts.clear();
    }

    /// Pairs must come in sorted order.
    Candidate examine(BodyPair pair) {
        const Body& a = world_.bodies[pair.a];
        const Body& b = world_.bodies[pair.b];
        const ShapePair shapes{pass_.work.placed[pair.a], pass_.work.placed[pair.b], pair,
                               pass_.trace};
        const Tolerance tolerance = Tolerance::of(a.shape, b.shape);
        const Separation separation = separate(shapes, tolerance.touch);
        axisTests_ += separation.axesTested;
        if (separation.gap > tolerance.touch) {
            return {pair, separation.gap};
        }

        refuseTooManyContacts(world_.contacts.size());
        Contact& contact = world_.contacts.emplace_back(
            pair, findManifold(shapes, separation, tolerance.graze()), tolerance,
            std::max(a.restitution, b.restitution), std::sqrt(a.friction * b.friction));
        for (int i = 0; i < contact.count(); ++i) {
            contact.points[i].touch =
                contact.manifold.measurePoint(i, shapes.a.transform, shapes.b.transform);
        }
        if (contact.count() == 0 || contact.gap() > tolerance.touch) {
            world_.contacts.pop_back();
            return {pair, separation.gap};
        }
        inheritForces(contact, shapes);
        const double inverseMass = a.inverseMass() + b.inverseMass();
        for (int i = 0; i < contact.count(); ++i) {
            ContactPoint& point = contact.points[i];
            point.restSpeed = restSpeedOf(point, inverseMass, tolerance);
            if (contact.touchesAt(i)) {
                pass_.trace(event::ContactPointFound{pair, point.touch.point, point.touch.normal,
                                                     -point.touch.gap});
            }
        }
        return {pair, separation.gap, static_cast<int>(world_.contacts.size()) - 1};
    }

    std::int64_t axisTests() const { return axisTests_; }

private:
    /// Each old point's forces go to the new point nearest to where the old one is now.
    void inheritForces(Contact& contact, const ShapePair& shapes) {
        while (next_ < previous_.size() && previous_[next_].pair < contact.pair) {
            ++next_;
        }
        if (next_ == previous_.size() || previous_[next_].pair != contact.pair) {
            return;
        }
        const Contact& old = previous_[next_];
        for (int i = 0; i < old.count(); ++i) {
            const Vec2 now =
                old.manifold.measurePoint(i, shapes.a.transform, shapes.b.transform).point;
            const auto distanceTo = [&](int index) {
                return lengthSquared(contact.points[index].touch.point - now);
            };
            const int nearest = contact.count() == 2 && distanceTo(1) < distanceTo(0) ? 1 : 0;
            if (contact.touchesAt(nearest)) {
                contact.points[nearest].normalForce += old.points[i].normalForce;
                contact.points[nearest].frictionForce += old.points[i].frictionForce;
            }
        }
    }

    /// v² = 2·a·h, where h is the touching band and a is what presses the point shut.
    double restSpeedOf(const ContactPoint& point, double inverseMass, Tolerance tolerance) const {
        const double pressing = std::max(std::abs(dot(world_.settings.gravity, point.touch.normal)),
                                         point.normalForce * inverseMass);
        return std::sqrt(2 * pressing * tolerance.touch);
    }

    Pass& pass_;
    WorldState& world_;
    std::vector<Contact>& previous_;
    std::size_t next_ = 0;
    std::int64_t axisTests_ = 0;
};

} // namespace

void findContacts(Pass& pass) {
    pass.trace(event::PhaseStarted{Phase::Narrow});
    ContactManager manager(pass);
    pass.work.candidates.clear();
    for (const BodyPair pair : pass.work.search.pairs()) {
        pass.work.candidates.push_back(manager.examine(pair));
    }
    pass.crowd = crowd::toleranceOf(pass.world.contacts);
    if (pass.number == 1) {
        pass.world.counts.axisTests = manager.axisTests();
    }
    pass.trace(event::PhaseEnded{Phase::Narrow, std::ssize(pass.world.contacts),
                                 std::ssize(pass.work.search.pairs())});
}

} // namespace impulselab
