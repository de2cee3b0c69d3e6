#include "engine/trace/describe.h"

namespace impulselab {

const Term* Wording::find(std::string_view name) const {
    const auto found = std::ranges::find(terms, name, &Term::name);
    return found == terms.end() ? nullptr : &*found;
}

Wording wordingOf(const Event& event) {
    return std::visit([](const auto& kind) { return wording::describe(kind); }, event);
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
