#include "engine/trace/describe.h"

#include <algorithm>

namespace impulselab {

const Term* Wording::find(std::string_view name) const {
    const auto found = std::ranges::find(terms, name, &Term::name);
    return found == terms.end() ? nullptr : &*found;
}

Wording wordingOf(const Event& event) {
    return std::visit([](const auto& kind) { return wording::describe(kind); }, event);
}

std::vector<std::pair<std::string_view, const Term*>> valuesInLaw(const Wording& wording) {
    std::vector<std::pair<std::string_view, const Term*>> values;
    for (std::string_view rest = wording.lawValues; !rest.empty();) {
        const std::string_view item = rest.substr(0, rest.find(' '));
        const std::size_t equals = item.find('=');
        values.emplace_back(
            item.substr(0, equals),
            wording.find(equals == std::string_view::npos ? item : item.substr(equals + 1)));
        rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    }
    return values;
}

std::string fillIn(std::string_view sentence, const Wording& wording,
                   const std::function<std::string(const Term&)>& format) {
    std::string filled;
    while (true) {
        const std::size_t open = sentence.find('{');
        const std::size_t close = sentence.find('}', open);
        if (close == std::string_view::npos) {
            return filled.append(sentence);
        }
        filled += sentence.substr(0, open);
        const Term* term = wording.find(sentence.substr(open + 1, close - open - 1));
        filled +=
            term != nullptr ? format(*term) : std::string(sentence.substr(open, close - open + 1));
        sentence.remove_prefix(close + 1);
    }
}

} // namespace impulselab
