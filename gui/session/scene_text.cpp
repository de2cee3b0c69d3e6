#include "gui/session/scene_text.h"

#include "gui/session/focus.h"
#include "gui/text/words.h"
#include "lessons/text/number_text.h"

#include <QLocale>

namespace impulselab {
namespace {

constexpr int mostBodiesRead = 6;

QString describeBody(const Playback& playback, BodyId id) {
    const Body& body = playback.state().bodies[id];
    return Words::tr("%1 is at %2, with velocity %3.")
        .arg(nameOf(id, playback.names()), formatVector(body.pose.position, "m"),
             formatVector(body.velocity.linear, "m/s"));
}

} // namespace

QString sentenceAtCursor(const Playback& playback) {
    const Inside* inside = playback.inside();
    if (inside == nullptr) {
        return {};
    }
    const QString phase = titleOf(inside->phase.phase);
    const QString sentence =
        plainSentence(wordingOf(Focus(playback, *inside).event()), playback.names());
    return sentence.startsWith(phase) ? sentence : Words::tr("%1: %2").arg(phase, sentence);
}

QString describeScene(const Playback& playback) {
    const WorldState& world = playback.state();
    QStringList parts{sentenceAtCursor(playback)};
    if (playback.selected() != noBody) {
        parts.append(Words::tr("Selected: %1").arg(describeBody(playback, playback.selected())));
    }
    parts.append(Words::tr("Time: %1. Bodies: %2. Energy: %3.")
                     .arg(formatMeasure(world.time, "s"), QLocale().toString(world.firstWall()),
                          formatMeasure(world.energy(), "J")));
    for (BodyId id = 0, read = 0; id < world.firstWall() && read < mostBodiesRead; ++id) {
        if (id != playback.selected() && !world.bodies[id].isStatic()) {
            parts.append(describeBody(playback, id));
            ++read;
        }
    }
    return parts.join(' ').trimmed();
}

} // namespace impulselab
