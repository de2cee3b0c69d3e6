#include "gui/sandbox/editor/files/stored_draft.h"

#include <span>

namespace impulselab {

template <class Item>
StoredDraft::Runs<Item> StoredDraft::store(std::vector<Item>& items, const Runs<Item>& before) {
    constexpr std::size_t runLength = 32;
    const std::vector<Item> all = std::exchange(items, {});
    Runs<Item> runs;
    for (std::size_t first = 0; first < all.size(); first += runLength) {
        const auto run = std::span(all).subspan(first, std::min(runLength, all.size() - first));
        if (runs.size() < before.size() && std::ranges::equal(run, *before[runs.size()])) {
            runs.push_back(before[runs.size()]);
        } else {
            runs.push_back(std::make_shared<const std::vector<Item>>(run.begin(), run.end()));
            ownBytes_ += run.size_bytes();
        }
    }
    ownBytes_ += std::span(runs).size_bytes();
    return runs;
}

StoredDraft::StoredDraft(Draft draft, const StoredDraft& before) : rest_(std::move(draft)) {
    bodies_ = store(rest_.scene.bodies, before.bodies_);
    joints_ = store(rest_.scene.joints, before.joints_);
    ownBytes_ += std::span(rest_.selection.bodies).size_bytes();
}

Draft StoredDraft::restored() const {
    Draft draft = rest_;
    for (const auto& run : bodies_) {
        draft.scene.bodies.insert(draft.scene.bodies.end(), run->begin(), run->end());
    }
    for (const auto& run : joints_) {
        draft.scene.joints.insert(draft.scene.joints.end(), run->begin(), run->end());
    }
    return draft;
}

} // namespace impulselab
