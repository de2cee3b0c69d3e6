#include "engine/playback/expression_words.h"

#include "engine/scene/spelling.h"

#include <algorithm>
#include <fast_float/fast_float.h>

namespace impulselab {
namespace {

/// ASCII letters, digits, '_' and '.', and every byte of a longer UTF-8 character.
bool isNameCharacter(char letter) {
    return static_cast<unsigned char>(letter) >= 0x80 || letter == '_' || letter == '.' ||
           (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

std::string_view nameCharactersAt(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, isNameCharacter) - text.begin());
}

/// The length of the typeset minus sign or space that the text starts with, or 0.
std::size_t typesetSignAt(std::string_view text) {
    for (const std::size_t size : {2, 3}) {
        if (text.size() >= size && withPlainSigns(text.substr(0, size)).size() == 1) {
            return size;
        }
    }
    return 0;
}

/// It ends at a typeset sign, which is made of name characters too.
std::string_view nameAt(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size() && isNameCharacter(text[size]) &&
           typesetSignAt(text.substr(size)) == 0) {
        ++size;
    }
    return text.substr(0, size);
}

/// The 8 of 8ball is no number.
std::size_t numberAt(std::string_view text) {
    constexpr std::size_t longest = 64;
    if (text.find_first_of("0123456789.") != 0) {
        return 0;
    }
    const std::string plain = withPlainSigns(text.substr(0, longest));
    double ignored = 0;
    std::size_t size =
        fast_float::from_chars(plain.data(), plain.data() + plain.size(), ignored).ptr -
        plain.data();
    if (const std::size_t minus = plain.find('-'); minus < size && text[minus] != '-') {
        size += typesetSignAt(text.substr(minus)) - 1;
    }
    return nameAt(text.substr(size)).empty() ? size : 0;
}

Word quantityOfBody(std::string_view text, std::size_t nameSize, std::string body) {
    const std::string_view of = nameAt(text.substr(nameSize));
    return {text.substr(0, nameSize + of.size()), true, std::move(body), of};
}

Word wordAt(std::string_view text, const std::vector<std::string>& bodyNames) {
    if (const std::optional<QuotedName> quoted = QuotedName::at(text);
        quoted && text.substr(quoted->length).starts_with('.')) {
        return quantityOfBody(text, quoted->length, quoted->name);
    }
    if (const std::size_t size = numberAt(text); size > 0) {
        return {text.substr(0, size)};
    }
    if (const std::size_t end = text.find("].");
        text.starts_with("joints[") && end != std::string_view::npos) {
        return {text.substr(0, end + 1 + nameAt(text.substr(end + 1)).size()), true};
    }
    // A body's own name may hold a typeset sign.
    const std::string_view name = nameAt(text);
    const std::string_view whole = nameCharactersAt(text);
    if (const std::string_view body = whole.substr(0, whole.rfind('.'));
        whole != name && body != whole && std::ranges::count(bodyNames, body) > 0) {
        return quantityOfBody(text, body.size(), std::string(body));
    }
    if (const std::size_t point = name.rfind('.'); point != std::string_view::npos) {
        return quantityOfBody(text, point, std::string(name.substr(0, point)));
    }
    return name.empty() ? Word{text.substr(0, std::max<std::size_t>(typesetSignAt(text), 1))}
                        : Word{name, true};
}

} // namespace

std::vector<Word> wordsOf(std::string_view text, const std::vector<std::string>& bodyNames) {
    // On its own, a body's quantity needs no quotation marks.
    if (const std::string_view body = text.substr(0, text.rfind('.'));
        body != text && std::ranges::count(bodyNames, body) > 0 && numberAt(text) != text.size()) {
        if (Word whole = quantityOfBody(text, body.size(), std::string(body)); whole.text == text) {
            return {std::move(whole)};
        }
    }
    std::vector<Word> words;
    for (; !text.empty(); text.remove_prefix(words.back().text.size())) {
        words.push_back(wordAt(text, bodyNames));
    }
    return words;
}

std::string spelt(std::string_view bodyName) {
    const std::string bare = std::string(bodyName) + ".x";
    return wordAt(bare, {}).body == bodyName ? std::string(bodyName) : QuotedName::write(bodyName);
}

std::string renamedIn(std::string_view text, const std::string& old, const std::string& name) {
    // A lone quantity or path stays without quotation marks.
    if (text.starts_with(old + '.')) {
        if (const std::string_view rest = text.substr(old.size()); nameAt(rest) == rest) {
            return name + std::string(rest);
        }
    }
    std::string renamed;
    for (const Word& word : wordsOf(text, {old})) {
        // In a path such as ball.position.x, the last point is not the one after the name.
        const bool isPath = word.text.starts_with(old + '.');
        if (word.isName && (word.body == old || isPath)) {
            renamed +=
                spelt(name).append(word.body == old ? word.of : word.text.substr(old.size()));
        } else {
            renamed += word.text;
        }
    }
    return renamed;
}

} // namespace impulselab
