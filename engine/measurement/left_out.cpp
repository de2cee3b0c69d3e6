#include "engine/measurement/left_out.h"

#include "engine/scene/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace impulselab {
namespace {

constexpr std::size_t mostStretchesNamed = 4;

std::string noticeOf(RowSpan stretch) {
    const std::string start = inQuotes(stretch.front().text());
    return stretch.size() == 1
               ? fmt::format("Line {} ({}) was left out, because it is not a row of the table.",
                             stretch.front().line, start)
               : fmt::format("Lines {} to {} (from {}) were left out, because they are not rows of "
                             "the table.",
                             stretch.front().line, stretch.back().line, start);
}

} // namespace

ReaderNotices noticesOfRowsLeftOut(RowSpan rows, const std::vector<bool>& isLeftOut) {
    ReaderNotices notices;
    std::size_t unnamed = 0;
    for (auto first = std::ranges::find(isLeftOut, true); first != isLeftOut.end();) {
        const auto last = std::find(first, isLeftOut.end(), false);
        const RowSpan stretch = rows.subspan(first - isLeftOut.begin(), last - first);
        if (std::ranges::any_of(stretch, hasDigit, &TableRow::text)) {
            if (notices.size() < mostStretchesNamed) {
                notices.push_back(noticeOf(stretch));
            } else {
                unnamed += stretch.size();
            }
        }
        first = std::find(last, isLeftOut.end(), true);
    }
    if (unnamed > 0) {
        notices.push_back(fmt::format("Further lines that were left out: {}.", unnamed));
    }
    return notices;
}

} // namespace impulselab
