#include "engine/scene/limit_watch.h"

#include "engine/scene/limits.h"
#include "engine/scene/scene.h"
#include "engine/scene/spelling.h"

#include <algorithm>
#include <fast_float/fast_float.h>
#include <fmt/format.h>

namespace impulselab {

void LimitWatch::see(char previous, std::string_view rest, std::size_t span) {
    const char letter = rest.front();
    if (letter == ']' || letter == '}') {
        open_.resize(std::max<std::size_t>(open_.size(), 1) - 1);
        return;
    }
    if (previous == ',' && !open_.empty() && ++open_.back().index >= open_.back().most) {
        throw SceneError(fmt::format("{}: there are too many: the limit is {}; use fewer", path(),
                                     open_.back().most));
    }
    if (letter == '"') {
        key_ = rest.substr(1, span - 1);
    } else if (letter == ':' && previous == '"' && !open_.empty() && !open_.back().isList) {
        if (!open_.back().keys.insert(key_).second) {
            throw SceneError(fmt::format("{}{}{}: this key is given twice; remove one", path(),
                                         open_.size() > 1 ? "." : "", shortened(key_)));
        }
    } else if (letter == '[' || letter == '{') {
        open(letter == '[');
    } else if ((previous == '[' || previous == ',') && !open_.empty() &&
               open_.back().holdsCoordinates) {
        checkCoordinate(rest);
    }
}

void LimitWatch::open(bool isList) {
    if (open_.size() == limits::nesting) {
        throw SceneError(
            fmt::format("the brackets nest more than {} deep; look for ones that are not closed",
                        limits::nesting));
    }
    const bool isItem = open_.empty() || open_.back().isList;
    Container opened{isItem ? std::string_view() : key_, isList, false, limits::fileBytes};
    if (isList && !open_.empty() &&
        (open_.size() == 1 || !equalIgnoringCase(open_[1].key, "presentation"))) {
        const auto is = [&](std::string_view key) { return equalIgnoringCase(opened.key, key); };
        constexpr std::array places{"position", "vertices", "min",  "max", "anchorA",
                                    "anchorB",  "at",       "from", "to"};
        opened.holdsCoordinates =
            isItem ? open_.back().holdsCoordinates : std::ranges::any_of(places, is);
        opened.most = is("bodies") ? limits::bodies : opened.most;
        opened.most = is("vertices") ? limits::verticesOfOutline : opened.most;
    }
    open_.push_back(opened);
}

void LimitWatch::checkCoordinate(std::string_view rest) const {
    double value = 0; // What is no number stays 0, and is left for the parser to explain.
    fast_float::from_chars(rest.data(), rest.data() + rest.size(), value);
    if (std::isfinite(value) && std::abs(value) > limits::coordinate) {
        throw SceneError(fmt::format(
            "{}: {} is past the limit of 1e6 m; bring it nearer to the origin", path(), value));
    }
}

std::string LimitWatch::path() const {
    std::string path;
    for (std::size_t i = 1; i < open_.size(); ++i) {
        path += open_[i - 1].isList ? fmt::format("[{}]", open_[i - 1].index)
                                    : (path.empty() ? "" : ".") + shortened(open_[i].key);
    }
    return path;
}

} // namespace impulselab
