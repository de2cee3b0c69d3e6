#pragma once

#include "gui/sandbox/editor/draft.h"

#include <memory>

namespace impulselab {

/// A draft as the history keeps it. Its bodies and joints lie in short runs, and a run that an edit
/// has left alone is shared with the draft before.
class StoredDraft {
public:
    StoredDraft() = default;
    StoredDraft(Draft draft, const StoredDraft& before);

    Draft restored() const;

    /// Roughly, of what it does not share.
    std::size_t ownBytes() const { return ownBytes_; }

private:
    template <class Item>
    using Runs = std::vector<std::shared_ptr<const std::vector<Item>>>;

    template <class Item>
    Runs<Item> store(std::vector<Item>& items, const Runs<Item>& before);

    Draft rest_;
    Runs<BodySpec> bodies_;
    Runs<JointSpec> joints_;
    std::size_t ownBytes_ = 0;
};

} // namespace impulselab
