#include "engine/playback/cursor_place.h"

#include "engine/playback/event_facts.h"

#include <cmath>
#include <map>

namespace impulselab {

CursorPlace::CursorPlace(const Inside& inside)
    : position_(inside.position()),
      keys_(keysOf(std::span(inside.phase.entries).first(inside.index + 1))) {}

std::vector<CursorPlace::Key> CursorPlace::keysOf(std::span<const Entry> entries) {
    std::vector<Key> keys;
    std::map<Key, int> seen;
    for (const Entry& entry : entries) {
        const auto* iteration =
            entry.group == Entry::noGroup
                ? nullptr
                : std::get_if<event::IterationStarted>(&entries[entry.group].event);
        Key key{iteration != nullptr ? iteration->iteration : 0, entry.event.index(),
                bodiesOf(entry.event), 0};
        const int earlier = seen[key]++;
        std::get<3>(key) = earlier;
        keys.push_back(key);
    }
    return keys;
}

void CursorPlace::goThere(Playback& playback) const {
    if (playback.inside() == nullptr) {
        playback.goTo({});
    }
    const Position place = position_.limitedTo(playback.inside()->step.passes());
    playback.goTo(place);

    const std::vector<Entry>& entries = playback.inside()->phase.entries;
    std::map<Key, int> serials;
    for (const Key& key : keysOf(entries)) {
        serials.emplace(key, entries[serials.size()].serial);
    }
    int serial = 0;
    for (const Key& key : keys_) {
        serial = serials.contains(key) ? serials.at(key) : serial;
    }
    playback.goTo({place.phaseIndex, serial});
}

bool approachSamePlace(Playback& copy, const Playback& own) {
    const std::int64_t step = std::llround(own.editable().time / copy.state().settings.dt);
    copy.select(own.selected() < copy.state().bodyCount() ? own.selected() : noBody);
    if (own.inside() == nullptr) {
        return copy.approach(step);
    }
    const CursorPlace place(*own.inside());
    const bool isInStep = copy.inside() != nullptr && copy.inside()->step.step() == step + 1;
    if (!isInStep && !copy.approach(step)) {
        return false;
    }
    place.goThere(copy);
    return true;
}

} // namespace impulselab
