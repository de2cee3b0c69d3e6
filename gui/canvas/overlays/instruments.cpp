// The stopwatch, the photogates, the period readout and the strobe.

#include "engine/playback/body_track.h"
#include "gui/canvas/framing.h"
#include "gui/canvas/overlays/overlays.h"

namespace impulselab {
namespace {

constexpr int mostFlashes = 60;
constexpr double secondsRemembered = 60;
constexpr std::size_t mostReadingsOfGate = 2;

/// Of each body whose motion is recorded, up to the cursor.
std::vector<std::pair<BodyId, BodyTrack>> tracksSince(const Playback& playback, double from) {
    std::vector<std::pair<BodyId, BodyTrack>> tracks;
    const WorldState& world = playback.state();
    for (BodyId id = 0; id < world.firstWall(); ++id) {
        if (BodyTrack track = BodyTrack::of(playback.timeline().recording(), playback.names()[id],
                                            from, world.time);
            !track.points().empty() && !world.bodies[id].isStatic()) {
            tracks.emplace_back(id, std::move(track));
        }
    }
    return tracks;
}

QString inSeconds(double time) {
    return Words::tr("%1 s").arg(QLocale().toString(time, 'f', 3));
}

void drawDial(Sketch& sketch, int place, const QString& title, const QString& reading) {
    sketch.dial(dialOf(sketch.camera().size, place), title, reading);
}

void drawPhotogates(Sketch& sketch, const Playback& playback, const Instruments& instruments) {
    using Reading = std::pair<BodyTrack::Crossing, BodyId>;
    const auto tracks = tracksSince(playback, playback.state().time - secondsRemembered);
    const Ink beam = Ink{theme::accent(), 1.5}.dashed();
    std::vector<Reading> latest;
    for (int number = 1; const auto& [from, to] : instruments.photogates) {
        std::vector<Reading> readings;
        for (const auto& [id, track] : tracks) {
            for (const BodyTrack::Crossing& crossing : track.crossingsOf({from, to})) {
                readings.emplace_back(crossing, id);
            }
        }
        std::ranges::sort(readings, std::greater(),
                          [](const Reading& reading) { return reading.first.time; });
        readings.resize(std::min(readings.size(), mostReadingsOfGate));
        sketch.line(from, to, beam);
        for (const Vec2 end : {from, to}) {
            sketch.shade(Aabb::around(end, {sketch.metres(4.5), sketch.metres(4.5)}), beam.colour);
        }
        sketch.label(from, Words::tr("gate %1").arg(number), beam.colour, from - to);
        // The latest reading is on top of the one before.
        for (auto above = static_cast<double>(readings.size());
             const auto& [crossing, id] : readings) {
            sketch.label(to + sketch.metres(20 * --above) * normalized(to - from),
                         Words::tr("%1: %2 at %3")
                             .arg(nameOf(id, playback.names()),
                                  formatMeasure(crossing.speed, "m/s"), inSeconds(crossing.time)),
                         beam.colour, to - from);
        }
        if (!readings.empty() && number <= 2) {
            latest.push_back(readings.front());
        }
        ++number;
    }
    sketch.legend(Glyph::Line, beam, Words::tr("photogate: times a body's centre"));
    if (latest.size() == 2 && latest[0].second == latest[1].second) {
        sketch.legend(Glyph::None, {},
                      Words::tr("Between gates 1 and 2: %1")
                          .arg(inSeconds(std::abs(latest[1].first.time - latest[0].first.time))));
    }
}

void drawPeriod(Sketch& sketch, const Playback& playback, int place) {
    const BodyId id = selectedOrFirstMoving(playback);
    if (id == noBody) {
        return;
    }
    const double now = playback.state().time;
    const std::optional<double> period =
        BodyTrack::of(playback.timeline().recording(), playback.names()[id],
                      now - secondsRemembered, now)
            .period();
    drawDial(sketch, place, Words::tr("Period of %1").arg(phraseFor(id, playback.names())),
             period ? inSeconds(*period) : "–");
}

} // namespace

void drawFlashes(Sketch& sketch, const Playback& playback, double interval) {
    const WorldState& world = playback.state();
    const Ink ink = Ink{theme::accent(), 1}.faint(0.7);
    sketch.legend(Glyph::Ring, ink,
                  Words::tr("strobe: every %1 s").arg(editableNumber(interval, 4)));
    const double last = std::floor(world.time / interval + 1e-9);
    const double first = std::max(0.0, last - mostFlashes);
    for (const auto& [id, track] : tracksSince(playback, first * interval)) {
        std::optional<Pose> drawn;
        for (int flash = 0; first + flash <= last; ++flash) {
            // A body at rest would be drawn over and over, and turn dark.
            if (const Pose pose = track.at((first + flash) * interval).pose;
                !drawn || length(pose.position - drawn->position) > sketch.metres(0.5)) {
                sketch.shape(world.bodies[id].shape, pose, ink, ink.wash(0.06));
                sketch.dot(pose.position, ink, 1.5);
                drawn = pose;
            }
        }
    }
}

void drawInstruments(Sketch& sketch, const Playback& playback, const Measures& measures) {
    const Instruments& instruments = measures.instruments;
    if (!instruments.photogates.empty()) {
        drawPhotogates(sketch, playback, instruments);
    }
    if (const std::optional<Stopwatch>& watch = instruments.stopwatch) {
        const QString withKey = watch->stoppedAt ? Words::tr("Stopwatch: T restarts it")
                                                 : Words::tr("Stopwatch: T stops it");
        drawDial(sketch, 0, measures.namesKeys ? withKey : Words::tr("Stopwatch"),
                 inSeconds(watch->readingAt(playback.state().time)));
    }
    if (instruments.showsPeriod) {
        drawPeriod(sketch, playback, instruments.stopwatch ? 1 : 0);
    }
}

} // namespace impulselab
