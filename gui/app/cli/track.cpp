#include "gui/app/cli/track.h"

#include "engine/measurement/restitution.h"
#include "lessons/text/number_text.h"
#include "video/tracking/bounce_check.h"
#include "video/tracking/tracker.h"

#include <iostream>

namespace impulselab {
namespace {

void ignoreProgress(double /*share*/) {}

void warn(const QString& sentence) {
    if (!sentence.isEmpty()) {
        std::cerr << "impulselab: warning: " << sentence.toStdString() << '\n';
    }
}

VideoPart partAskedFor(const Arguments& arguments) {
    VideoPart part{arguments.number("from")};
    part.to = arguments.isSet("to") ? arguments.number("to") : part.to;
    if (part.from < 0 || part.to <= part.from) {
        refuseUsage("--from must be 0 or more, and --to must be later");
    }
    return part;
}

struct PointedOut {
    Vec2 place;
    double time;
};

std::optional<PointedOut> pointedOutBy(const Arguments& arguments) {
    if (!arguments.isSet("at")) {
        return std::nullopt;
    }
    const QStringList cells = arguments.value("at").split(',');
    std::vector<double> numbers;
    for (const QString& cell : cells) {
        if (const std::optional<double> number = readTypedNumber(cell, QLocale::c())) {
            numbers.push_back(*number);
        }
    }
    if (cells.size() != 3 || numbers.size() != 3) {
        refuseUsage(QString("--at: \"%1\" is not allowed; give X,Y,SECONDS, such as 540,1200,0.5")
                        .arg(arguments.value("at")));
    }
    return PointedOut{{numbers[0], numbers[1]}, numbers[2]};
}

Click clickIn(const Video& video, const PointedOut& pointed) {
    const QSize size = video.facts().size;
    const auto [place, time] = pointed;
    if (!QRectF({}, size).contains(place.x, place.y)) {
        refuseUsage(QString("--at: that place is outside the picture, which is %1 by %2 pixels")
                        .arg(size.width())
                        .arg(size.height()));
    }
    if (time < video.part().from || time > video.times().back() + 2 * video.interval()) {
        refuseUsage(QString("--at: that time is outside the film, which runs from %1 to %2 s")
                        .arg(video.part().from)
                        .arg(video.times().back()));
    }
    return {place, video.frameNearest(time)};
}

std::optional<double> restitutionIn(const CheckedBounces& checked) {
    return checked.bounces ? std::optional(restitutionOf(checked.bounces->peaks).overall.value)
                           : std::nullopt;
}

/// `printed` is the same track as `steadied`, or else as it lies in the picture.
void warnAboutBounces(const TrackReadings& steadied, const TrackReadings& printed) {
    const CheckedBounces checked = checkBounces(steadied);
    const std::optional<double> e = restitutionIn(checked);
    warn(checked.doubt);
    if (!checked.bounces || !e) {
        return;
    }
    if (std::abs(restitutionIn(checkBounces(printed)).value_or(0) - *e) > 0.004) {
        warn("The camera moves enough to change e. Add --steady to take its movement out.");
    }
    if (isDropImplausible(*checked.bounces, 1)) {
        warn("The ball does not fall at a plausible rate. If the film is in slow motion, these "
             "times are not real seconds, but e is not affected.");
    }
}

} // namespace

void printTrack(const Arguments& arguments) {
    const std::optional<PointedOut> pointed = pointedOutBy(arguments);
    const auto video =
        Video::read(arguments.value("track"), partAskedFor(arguments), ignoreProgress);
    const std::optional<Click> click =
        pointed ? std::optional(clickIn(*video, *pointed)) : std::nullopt;
    warn(video->warning());
    const Tracker tracker(video, ignoreProgress);
    const Track track = click ? tracker.followBall(*click, {}, ignoreProgress)
                              : tracker.findBall({}, ignoreProgress);
    const QString advice = click ? "" : " Point the ball out with --at X,Y,SECONDS.";
    if (track.marks.empty()) {
        throw VideoError(track.doubt + advice);
    }
    const TrackReadings steadied = readingsOf(track, *video, tracker.steadying());
    const TrackReadings printed = arguments.isSet("steady") ? steadied : readingsOf(track, *video);
    warn(track.doubt.isEmpty() ? "" : track.doubt + advice);
    warnAboutBounces(steadied, printed);
    std::cout << "t,x,y\n";
    for (std::size_t i = 0; i < printed.heights.size(); ++i) {
        std::cout << QString::asprintf("%.5f,%.2f,%.2f\n", printed.heights[i].x,
                                       printed.across[i].y, printed.heights[i].y)
                         .toStdString();
    }
}

} // namespace impulselab
