#include "engine/scene/tolerant_json.h"

#include "engine/scene/scene.h"

#include "engine/scene/limit_watch.h"
#include "engine/scene/spelling.h"
#include <fmt/format.h>

namespace impulselab {
namespace {

using nlohmann::json;

[[noreturn]] void refuseAt(std::string_view text, std::size_t offset, std::string_view cause) {
    throw SceneError(
        fmt::format("line {}: {}", std::ranges::count(text.substr(0, offset), '\n') + 1, cause));
}

/// Returns the offset of the closing quotation mark, or the end of the text.
std::size_t endOfString(std::string_view text, std::size_t open) {
    std::size_t i = open + 1;
    while (i < text.size() && text[i] != '"') {
        i += text[i] == '\\' ? 2 : 1;
    }
    return i;
}

/// If a comment starts here, overwrites it with spaces. Line ends stay, so line numbers do too.
void blankComment(std::string& text, std::size_t start) {
    const bool isBlock = text.compare(start, 2, "/*") == 0;
    if (!isBlock && text.compare(start, 2, "//") != 0) {
        return;
    }
    const std::size_t close = text.find(isBlock ? "*/" : "\n", start + 2);
    if (isBlock && close == std::string::npos) {
        refuseAt(text, start, "this comment never ends; close it with */");
    }
    for (std::size_t i = start; i < std::min(isBlock ? close + 2 : close, text.size()); ++i) {
        text[i] = text[i] == '\n' ? '\n' : ' ';
    }
}

/// Leaves strict JSON, that is within the limits.
void blankExtras(std::string& text) {
    LimitWatch limits;
    std::size_t previous = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '/') {
            blankComment(text, i);
        }
        const char letter = text[i];
        if (letter == ' ' || letter == '\n' || letter == '\t') {
            continue;
        }
        if (text[previous] == ',' && (letter == ']' || letter == '}')) {
            text[previous] = ' ';
        } else if (letter >= 'A' && letter <= 'Z') {
            text[i] = static_cast<char>(letter - 'A' + 'a'); // True and FALSE
        }
        const std::size_t last = letter == '"' ? endOfString(text, i) : i;
        try {
            limits.see(text[previous], std::string_view(text).substr(i), last - i);
        } catch (const SceneError& problem) {
            refuseAt(text, i, problem.what());
        }
        previous = i = last;
    }
}

/// The rest of the line from the start of the word at `offset`.
std::string_view wordsAt(std::string_view text, std::size_t offset) {
    const std::string_view rest = text.substr(text.substr(0, offset).find_last_of(" \t\n,:[{") + 1);
    return rest.substr(0, rest.find('\n'));
}

[[noreturn]] void refuseSyntax(std::string_view text, const json::parse_error& problem) {
    if (problem.byte > text.size()) {
        refuseAt(text, text.find_last_not_of(" \n\t"),
                 "the file ends too soon; it was cut off, or a closing bracket or quotation mark "
                 "is missing");
    }
    const std::size_t offset = problem.byte - 1;
    const std::string_view words = wordsAt(text, offset);
    for (const std::string_view mark : {"“", "”", "„", "‘", "’"}) {
        if (words.find(mark) != std::string_view::npos) {
            refuseAt(text, offset,
                     fmt::format("the quotation mark {} is curly; type a straight one, \", and "
                                 "switch off your editor's smart quotes",
                                 mark));
        }
    }
    const std::string_view detail = problem.what();
    refuseAt(
        text, offset,
        fmt::format("this is not valid JSON near {}{}; check the commas, brackets and straight "
                    "\"quotation marks\", and write numbers like 1.5",
                    inQuotes(words),
                    detail.substr(std::min(detail.rfind("; expected "), detail.size()))));
}

} // namespace

json parseTolerantJson(std::string text) {
    blankExtras(text);
    if (text.find_first_not_of(" \n\t") == std::string::npos) {
        throw SceneError("the file is empty");
    }
    try {
        return json::parse(text);
    } catch (const json::parse_error& problem) {
        refuseSyntax(text, problem);
    } catch (const json::out_of_range& problem) {
        const std::string_view detail = problem.what();
        const std::string number = unquoted(detail.substr(detail.rfind(' ') + 1));
        refuseAt(text, text.find(number), "the number " + inQuotes(number) + " is too large");
    }
}

} // namespace impulselab
