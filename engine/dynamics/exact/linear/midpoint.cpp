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

void lineariseOnRing(ExactPass& pass, ContactRows& rows) {
    const Contact& contact = pass.island.contacts[rows.contact()];
    const Manifold& manifold = contact.manifold;
    const auto endOf = [&](BodyId id) {
        return laws::verlet(pass.world.poseOf(id), pass.world.velocityOf(id),
                            pass.work.trial[id].velocity, pass.duration);
    };
    const auto [a, b] = contact.pair;
    const Touch atEnd = manifold.measurePoint(0, Transform::of(endOf(a)), Transform::of(endOf(b)));
    const Vec2 normal = normalized(contact.points[0].touch.normal + atEnd.normal);
    const Vec2 outward = manifold.referenceIsA ? normal : -normal;

    const BodyId rider = manifold.referenceIsA ? b : a;
    const double angle = pass.world.poseOf(rider).angle;
    const Vec2 ofRider = armAtMidpoint(Mat22::rotation(angle) * manifold.incidentPoints[0],
                                       endOf(rider).angle - angle) -
                         manifold.incidentRadius * outward;
    const Vec2 ofArc = manifold.referenceRadius * outward;
    rows.relinearise(pass.world, normal, rider == a ? ofRider : ofArc, rider == b ? ofRider : ofArc,
                     pass.work.solverBodies);
}

void lineariseAtGuess(ExactPass& pass) {
    for (const int rows : pass.exact.ringRows) {
        lineariseOnRing(pass, pass.exact.contactRows[rows]);
    }
    for (JointRows& joint : pass.island.jointRows) {
        joint.lineariseAtMidpoint(pass.world, pass.duration, pass.work.trial,
                                  pass.work.solverBodies);
    }
    pass.exact.cap.countMeasurements(pass.island.jointRows.size());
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
    Anderson anderson;
    double error = exactTuning.firstGuessError;
    for (int count = 1; count <= exactTuning.mostLinearisations && !pass.exact.cap.isReached();
         ++count) {
        lineariseAtGuess(pass);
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
