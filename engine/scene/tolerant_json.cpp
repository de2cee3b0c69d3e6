#include "engine/scene/tolerant_json.h"

#include "engine/scene/scene.h"

#include "engine/scene/limit_watch.h"
#include <fmt/core.h>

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

/// Builds the document as the library's own parser would, but refuses a key that it has seen.
class Builder : public json::json_sax_t {
public:
    Builder(std::string_view text, json& root) : text_(text), root_(root) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*digits*/) override {
        return add(value);
    }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        open_.back().key = name;
        if (open_.back().value->contains(name)) {
            throw SceneError(path() + ": this key is given twice; remove one");
        }
        return true;
    }

    bool parse_error(std::size_t offset, const std::string& token,
                     const json::exception& problem) override {
        if (offset > text_.size()) {
            refuseAt(text_, text_.find_last_not_of(" \n\t"),
                     "the file ends too soon; it was cut off, or a closing bracket or quotation "
                     "mark is missing");
        }
        const std::string_view detail = problem.what();
        const std::size_t expected = detail.rfind("; expected ");
        const std::string_view near =
            std::string_view(token).substr(token.size() - std::min<std::size_t>(token.size(), 30));
        constexpr int numberOverflow = 406;
        refuseAt(
            text_, offset - 1,
            problem.id == numberOverflow
                ? fmt::format("the number {} is too large", near)
                : fmt::format("this is not valid JSON near '{}'{}; check the commas, brackets and "
                              "straight \"quotation marks\", and write numbers like 1.5",
                              near,
                              expected == std::string_view::npos ? "" : detail.substr(expected)));
    }

private:
    struct Container {
        json* value;
        std::string key;
    };

    json& nextSlot() {
        if (open_.empty()) {
            return root_;
        }
        json& parent = *open_.back().value;
        return parent.is_array() ? parent.emplace_back() : parent[open_.back().key];
    }

    bool add(json value) {
        nextSlot() = std::move(value);
        return true;
    }

    bool open(json container) {
        json& slot = nextSlot();
        slot = std::move(container);
        open_.push_back({&slot, {}});
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::string path() const {
        std::string path;
        for (const Container& container : open_) {
            path += container.value->is_array()
                        ? fmt::format("[{}]", container.value->size() - 1)
                        : (path.empty() ? "" : ".") + container.key.substr(0, 60);
        }
        return path;
    }

    std::string_view text_;
    json& root_;
    std::vector<Container> open_;
};

} // namespace

json parseTolerantJson(std::string text) {
    blankExtras(text);
    if (text.find_first_not_of(" \n\t") == std::string::npos) {
        throw SceneError(R"(the file is empty; a scene needs at least {"bodies": []})");
    }
    json root;
    Builder builder(text, root);
    json::sax_parse(text, &builder);
    return root;
}

} // namespace impulselab
