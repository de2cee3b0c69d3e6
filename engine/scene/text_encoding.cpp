#include "engine/scene/text_encoding.h"

#include "engine/scene/scene.h"

#include <fmt/core.h>

#include <bit>

namespace impulselab {
namespace {

[[noreturn]] void refuse(std::string_view readSoFar) {
    throw SceneError(fmt::format(
        "line {}: the text is cut off, or is not UTF-8 or UTF-16; save the file as UTF-8",
        std::ranges::count(readSoFar, '\n') + 1));
}

void appendUtf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 3> thresholds{0x80, 0x800, 0x10000};
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    auto following =
        static_cast<unsigned>(std::ranges::upper_bound(thresholds, code) - thresholds.begin());
    text += static_cast<char>(leads[following] | code >> (6 * following));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | (code >> (6 * following) & 0x3FU));
    }
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    std::string text;
    const auto nextUnit = [&]() -> char32_t {
        if (bytes.size() < 2) {
            refuse(text);
        }
        const char32_t first = static_cast<unsigned char>(bytes[0]);
        const char32_t second = static_cast<unsigned char>(bytes[1]);
        bytes.remove_prefix(2);
        return bigEndian ? first << 8U | second : second << 8U | first;
    };
    while (!bytes.empty()) {
        char32_t code = nextUnit();
        if (code >= 0xD800 && code < 0xE000) {
            const char32_t low = nextUnit();
            if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) {
                refuse(text);
            }
            code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
        }
        appendUtf8(text, code);
    }
    return text;
}

/// Catches the older encodings of Windows, and UTF-16 with no byte order mark.
void checkUtf8(std::string_view text) {
    int expected = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const int ones = std::countl_one(byte);
        if (byte == 0 || ones > 4 || (ones == 1) != (expected > 0)) {
            refuse(text.substr(0, i));
        }
        expected = ones == 1 ? expected - 1 : std::max(ones - 1, 0);
    }
    if (expected > 0) {
        refuse(text);
    }
}

std::string withPlainLineEnds(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') {
            plain += letter == '\r' ? '\n' : letter;
        }
        previous = letter;
    }
    return plain;
}

} // namespace

std::string decodeText(std::string_view bytes) {
    const bool bigEndian = bytes.starts_with("\xFE\xFF");
    std::string text =
        bigEndian || bytes.starts_with("\xFF\xFE")
            ? withPlainLineEnds(fromUtf16(bytes.substr(2), bigEndian))
            : withPlainLineEnds(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    checkUtf8(text);
    return text;
}

} // namespace impulselab
