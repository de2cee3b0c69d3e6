#include "video/tracking/bounce_check.h"

#include "engine/dynamics/state/settings.h"
#include "engine/measurement/restitution.h"
#include "video/tracking/tracker.h"

namespace impulselab {
namespace {

/// With a larger standard uncertainty, an error of 0.01 in e is too likely.
constexpr double mostErrorFromMarks = 0.003;

/// A real ball's e changes from bounce to bounce, so this is more.
constexpr double mostUncertainty = 0.01;

/// The uncertainty that e would have if every bounce had the same.
double errorFromMarks(std::vector<MeasuredPeak> peaks, double e) {
    for (std::size_t n = 1; n < peaks.size(); ++n) {
        peaks[n].height = e * e * peaks[n - 1].height;
    }
    return restitutionOf(peaks).overall.uncertainty;
}

QString doubtAbout(const Bounces& bounces) {
    const Restitution e = restitutionOf(bounces.peaks);
    if (e.isPoor || e.overall.value > 1) {
        return Tracker::tr("The bounces do not agree with each other, so some marks may not be on "
                           "the ball.");
    }
    if (e.ofEach.size() < 2) {
        return Tracker::tr(
            "Only one bounce was followed, so there is nothing to check it against.");
    }
    if (e.overall.uncertainty > mostUncertainty ||
        errorFromMarks(bounces.peaks, e.overall.value) > mostErrorFromMarks) {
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
    return {bounces, doubtAbout(*bounces)};
}

bool isDropImplausible(const Bounces& bounces, double slowness) {
    const double gravity = length(Settings{}.gravity);
    const double drop =
        gravity * bounces.peaks.front().height / (bounces.gravity * slowness * slowness);
    return drop < 0.08 || drop > 5;
}

} // namespace impulselab
