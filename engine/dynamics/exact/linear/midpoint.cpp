// The midpoint rule: joints act along their directions at the middle of the pass.

#include "engine/dynamics/exact/linear/anderson.h"
#include "engine/dynamics/exact/linkage.h"

#include <limits>

namespace impulselab::linkage {
namespace {

/// The most by which the answer differs from the guess that the joints were linearised at.
double errorOfGuess(const ExactPass& pass) {
    double largest = 0;
    forEachEnd(pass, [&](BodyId id, const Body& body) {
        const Velocity& guess = pass.work.trial[id].velocity;
        const Velocity& answer = pass.work.solverBodies[id].velocity;
        const double spin = answer.angular - guess.angular;
        const double error =
            lengthSquared(answer.linear - guess.linear) + spin * spin * body.shape.inertiaPerMass();
        largest = error < largest ? largest : error;
    });
    return std::sqrt(largest);
}

/// A body's motion through the pass, if the guess is right.
struct Motion {
    Pose start;
    Pose end;

    Motion(const ExactPass& pass, BodyId id)
        : start(pass.world.poseOf(id)),
          end(laws::verlet(start, pass.world.velocityOf(id), pass.work.trial[id].velocity,
                           pass.duration)) {}

    double turn() const { return end.angle - start.angle; }
    Vec2 armOf(Vec2 local) const {
        return armAtMidpoint(Mat22::rotation(start.angle) * local, turn());
    }
};

/// Gives the contact the rows whose mean speed is exactly the change in its gap, as a joint has.
void lineariseContact(ExactPass& pass, ContactRows& rows) {
    const Contact& contact = pass.island.contacts[rows.contact()];
    const Manifold& manifold = contact.manifold;
    const Motion a(pass, contact.pair.a);
    const Motion b(pass, contact.pair.b);
    const Motion& reference = manifold.referenceIsA ? a : b;
    const Motion& incident = manifold.referenceIsA ? b : a;
    for (PointRows& point : rows.points()) {
        const Touch atEnd =
            manifold.measurePoint(point.index, Transform::of(a.end), Transform::of(b.end));
        const Vec2 normal = normalized(contact.points[point.index].touch.normal + atEnd.normal);
        const Vec2 outward = manifold.referenceIsA ? normal : -normal;
        const Vec2 local = manifold.incidentPoints[point.index];
        const Vec2 ofIncident = incident.armOf(local) - manifold.incidentRadius * outward;
        Vec2 ofReference =
            reference.armOf(manifold.referencePoint) + manifold.referenceRadius * outward;
        if (manifold.hasFace) {
            // A face is pushed where the other body is on it.
            const Vec2 span =
                midpoint(Transform::of(incident.start).toWorld(local) - reference.start.position,
                         Transform::of(incident.end).toWorld(local) - reference.end.position);
            const double half = reference.turn() / 2;
            ofReference =
                (half == 0 ? 1 : std::tan(half) / half) * span - manifold.incidentRadius * outward;
        }
        rows.relinearise(point, pass.world, normal,
                         manifold.referenceIsA ? ofReference : ofIncident,
                         manifold.referenceIsA ? ofIncident : ofReference, pass.work.solverBodies);
    }
}

/// Those on rings, and those between two bodies with joints. Joints may hold such bodies against
/// each other, and a contact that measured their motion differently would fight them.
std::vector<ContactRows*> contactsAtMidpoint(ExactPass& pass) {
    std::vector<BodyId> ends;
    for (const JointRows& joint : pass.island.jointRows) {
        ends.insert(ends.end(), {joint.pair().a, joint.pair().b});
    }
    std::ranges::sort(ends);
    const auto isEnd = [&](BodyId id) {
        return pass.world.isDynamic(id) && std::ranges::binary_search(ends, id);
    };
    std::vector<ContactRows*> found;
    for (ContactRows& rows : pass.exact.contactRows) {
        if (pass.island.contacts[rows.contact()].manifold.isOnRing ||
            (isEnd(rows.pair().a) && isEnd(rows.pair().b))) {
            found.push_back(&rows);
        }
    }
    return found;
}

void lineariseAtGuess(ExactPass& pass, std::span<ContactRows* const> contacts) {
    for (ContactRows* rows : contacts) {
        lineariseContact(pass, *rows);
    }
    for (JointRows& joint : pass.island.jointRows) {
        joint.lineariseAtMidpoint(pass.world, pass.duration, pass.work.trial,
                                  pass.work.solverBodies);
    }
    pass.exact.cap.countMeasurements(pass.island.jointRows.size() + contacts.size());
}

void guessFromSolver(ExactPass& pass) {
    forEachEnd(pass,
               [&](BodyId id, const Body&) { pass.work.trial[id] = pass.work.solverBodies[id]; });
}

/// Spin counts as the speed that it gives a typical point of its body.
Anderson::Vector speedsOfEnds(const ExactPass& pass, const SolverBodies& bodies) {
    Anderson::Vector speeds;
    speeds.reserve(6 * pass.island.jointRows.size());
    forEachEnd(pass, [&](BodyId id, const Body& body) {
        const Velocity& velocity = bodies[id].velocity;
        speeds.insert(speeds.end(), {velocity.linear.x, velocity.linear.y,
                                     velocity.angular * std::sqrt(body.shape.inertiaPerMass())});
    });
    return speeds;
}

void setGuess(ExactPass& pass, const Anderson::Vector& speeds) {
    std::size_t i = 0;
    forEachEnd(pass, [&](BodyId id, const Body& body) {
        pass.work.trial[id].velocity = {
            {speeds[i], speeds[i + 1]},
            body.isPoint() ? 0 : speeds[i + 2] / std::sqrt(body.shape.inertiaPerMass())};
        i += 3;
    });
}

} // namespace

void solveAtMidpoint(ExactPass& pass, Solver& solver, StoppingRule stop) {
    Island& island = pass.island;

    // A chain drawn dead straight needs an endless tension, so tightening has to stop.
    stop.mostTightenings = 1;

    // The first guess is that nothing changes, which at least fits the joints.
    pass.work.trial.load(pass.world, island.bodies);
    const std::vector<ContactRows*> contacts = contactsAtMidpoint(pass);
    Anderson anderson;
    double error = exactTuning.firstGuessError;
    for (int count = 1; count <= exactTuning.mostLinearisations && !pass.exact.cap.isReached();
         ++count) {
        lineariseAtGuess(pass, contacts);
        for (JointRows& joint : island.jointRows) {
            // A change of end velocity moves the middle of the pass by a quarter of its length.
            joint.addGeometricStiffness(pass.world, pass.duration / 4, pass.work.trial,
                                        pass.work.solverBodies);
        }
        solver.joints().jointsHaveTurned();

        // While the guess is still off, contacts need not be much better.
        stop.converged =
            std::max(exactTuning.convergedSpeed,
                     pass.exact.contactRows.empty() ? 0 : exactTuning.contactShareOfError * error);
        const double leftOver = solver.converge(stop);
        if (solver.joints().isUnstable()) {
            break;
        }
        const bool stoppedEarly = leftOver <= stop.converged &&
                                  leftOver > std::max(exactTuning.midpointConverged,
                                                      exactTuning.innerShare * stop.stalled);
        error = errorOfGuess(pass);
        if (!stoppedEarly && error <= std::max(exactTuning.midpointConverged,
                                               exactTuning.errorOverLeftOver * leftOver)) {
            pass.exact.linearisationsNeeded = count;
            return;
        }
        if (count == 1) {
            guessFromSolver(pass);
        } else {
            setGuess(pass, anderson.nextGuess(speedsOfEnds(pass, pass.work.trial),
                                              speedsOfEnds(pass, pass.work.solverBodies)));
        }
    }
    pass.exact.linearisationsNeeded = std::numeric_limits<int>::max();
}

} // namespace impulselab::linkage
