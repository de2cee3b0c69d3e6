#pragma once

#include "engine/trace/body_id.h"

#include <numeric>
#include <vector>

namespace impulselab {

/// Union-find: each body points towards the lowest body of its group.
class Groups {
public:
    explicit Groups(std::size_t count) : towards_(count) {
        std::iota(towards_.begin(), towards_.end(), 0);
    }

    BodyId lowestOf(BodyId id) {
        while (towards_[id] != id) {
            id = towards_[id] = towards_[towards_[id]];
        }
        return id;
    }

    void unite(BodyPair pair) {
        const BodyPair lowest = ordered(lowestOf(pair.a), lowestOf(pair.b));
        towards_[lowest.b] = lowest.a;
    }

private:
    std::vector<BodyId> towards_;
};

} // namespace impulselab
