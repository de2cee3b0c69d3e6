#pragma once

#include "engine/playback/playback.h"

#include <tuple>

namespace impulselab {

/// Where a cursor is inside a step, in terms that mean the same in a run with other settings.
class CursorPlace {
public:
    explicit CursorPlace(const Inside& inside);

    /// Goes to the same operation of the step that the playback is in, or else of its next one. If
    /// that step lacks the operation, it goes to the latest earlier one that both steps have.
    void goThere(Playback& playback) const;

private:
    /// An operation's iteration, kind and bodies, and how many such operations came before it.
    using Key = std::tuple<int, std::size_t, BodyPair, int>;

    static std::vector<Key> keysOf(std::span<const Entry> entries);

    Position position_;
    std::vector<Key> keys_; ///< From the start of the phase to the cursor.
};

/// Moves a copy with other settings towards the place of a run's cursor, inside a step too. It
/// returns whether the copy is there.
bool approachSamePlace(Playback& copy, const Playback& own);

} // namespace impulselab
