#include "video/tracking/bounce_check.h"

#include "engine/measurement/restitution.h"
#include "video/tracking/tracker.h"

namespace impulselab {
namespace {

/// The error in e that a user should be warned of.
constexpr double toleratedError = 0.01;

/// A flight lasts e times as long as the one before it. The times of the bounces do not depend on
/// the camera's angle, so they check the heights. Null if fewer than two whole flights were seen.
std::optional<double> worstDisagreementWithTimes(const Bounces& bounces, const Restitution& e) {
    const std::vector<Vec2>& contacts = bounces.contacts;
    if (contacts.size() < 3 || e.ofEach.size() < 2) {
        return std::nullopt;
    }
    const double byTimes = (contacts[2].x - contacts[1].x) / (contacts[1].x - contacts[0].x);
    return std::abs(byTimes - e.ofEach[1].value);
}

QString doubtAbout(const Bounces& bounces, const TrackReadings& readings) {
    (void)readings;
    const Restitution e = restitutionOf(bounces.peaks);
    if (e.isPoor || e.overall.value > 1) {
        return Tracker::tr("The bounces do not agree with each other, so some marks may not be on "
                           "the ball.");
    }
    if (e.ofEach.size() < 2) {
        return Tracker::tr(
            "Only one bounce was followed, so there is nothing to check it against.");
    }
    if (e.overall.uncertainty > toleratedError / 2 ||
        worstDisagreementWithTimes(bounces, e).value_or(0) > 3 * toleratedError) {
        return Tracker::tr("The heights of the bounces are uncertain, so e may be wrong by more "
                           "than 0.01.");
    }
    return {};
}

} // namespace

CheckedBounces checkBounces(const TrackReadings& readings) {
    const std::optional<Bounces> bounces = findBounces(readings.heights);
    if (!bounces || bounces->isUpsideDown) {
        return {std::nullopt,
                Tracker::tr("The marks show no bounce. A bounce needs a fall, a sharp turn and a "
                            "rise, with at least four marks on each side.")};
    }
    return {bounces, doubtAbout(*bounces, readings)};
}

bool isDropImplausible(const Bounces& bounces, double slowness) {
    constexpr double gravity = 9.81;
    const double drop =
        gravity * bounces.peaks.front().height / (bounces.gravity * slowness * slowness);
    return drop < 0.08 || drop > 5;
}

} // namespace impulselab
