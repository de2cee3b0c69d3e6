#include "engine/scene/text_encoding.h"

#include "engine/scene/limits.h"
#include "engine/scene/scene.h"

#include <fmt/format.h>
#include <utf8.h>

#include <fstream>

namespace impulselab {
namespace {

[[noreturn]] void refuse(std::string_view readSoFar) {
    throw SceneError(fmt::format(
        "line {}: the text is cut off, or is not UTF-8 or UTF-16; save the file as UTF-8",
        std::ranges::count(readSoFar, '\n') + 1));
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto high = static_cast<unsigned char>(bytes[2 * i + (bigEndian ? 0 : 1)]);
        const auto low = static_cast<unsigned char>(bytes[2 * i + (bigEndian ? 1 : 0)]);
        units[i] = static_cast<char16_t>(256 * high + low);
    }
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        refuse(text);
    }
    if (bytes.size() % 2 != 0) {
        refuse(text);
    }
    return text;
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

std::string withoutByteOrderMark(std::string_view bytes) {
    const bool bigEndian = bytes.starts_with("\xFE\xFF");
    return bigEndian || bytes.starts_with("\xFF\xFE")
               ? withPlainLineEnds(fromUtf16(bytes.substr(2), bigEndian))
               : withPlainLineEnds(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

} // namespace

std::string nameOfFile(const std::filesystem::path& file) {
    const std::u8string name = file.u8string();
    return {name.begin(), name.end()};
}

std::filesystem::path fileNamed(std::string_view name) {
    return std::u8string(name.begin(), name.end());
}

std::string bytesOfFile(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        throw SceneError(nameOfFile(file) + ": this is a folder; name a file in it");
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw SceneError(fmt::format("{}: cannot open the file: {}", nameOfFile(file),
                                     std::generic_category().message(errno)));
    }
    std::string bytes;
    std::array<char, 65'536> block{};
    while (stream && bytes.size() <= limits::fileBytes) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), stream.gcount());
    }
    return bytes;
}

std::string decodeText(std::string_view bytes) {
    std::string text = withoutByteOrderMark(bytes);
    // A zero byte is valid UTF-8, but in a file it means UTF-16 with no byte order mark.
    const auto fault = std::find(text.begin(), utf8::find_invalid(text.begin(), text.end()), '\0');
    if (fault != text.end()) {
        refuse(std::string(text.begin(), fault));
    }
    return text;
}

std::string decodeReplacingInvalid(std::string_view bytes) {
    // The line end is there because utfcpp 3 throws if the text stops inside a character.
    return utf8::replace_invalid(withoutByteOrderMark(bytes) + '\n');
}

} // namespace impulselab
