#include "engine/scene/object_reader.h"

#include "engine/scene/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace impulselab {
namespace {

using nlohmann::json;

PropertyValue toValue(const json& value, const PropertyInfo& info) {
    if (value.is_number()) {
        return value.get<double>();
    }
    if (value.is_boolean()) {
        return value.get<bool>();
    }
    if (value.is_string()) {
        return value.get<std::string>();
    }
    if (value.is_array() && value.size() == 2 && value[0].is_number() && value[1].is_number()) {
        return Vec2{value[0].get<double>(), value[1].get<double>()};
    }
    throw SceneError(fmt::format("this {} is not allowed; give {}",
                                 value.is_array() ? "list" : value.type_name(),
                                 info.expectation()));
}

} // namespace

PropertyValue readValue(const json& value, const PropertyInfo& info, std::string_view path) {
    try {
        return info.checked(toValue(value, info));
    } catch (const SceneError& problem) {
        throw SceneError(fmt::format("{}: {}", path, problem.what()));
    }
}

ObjectReader::ObjectReader(const json& object, std::string path)
    : object_(&object), path_(std::move(path)) {
    if (!object.is_object()) {
        throw SceneError(fmt::format("{}: this is not an object; write it as {{\"key\": value, …}}",
                                     path_.empty() ? "line 1" : path_));
    }
}

const json* ObjectReader::take(std::string_view key) {
    known_.push_back(key);
    const json* found = nullptr;
    for (auto item = object_->begin(); item != object_->end(); ++item) {
        if (equalIgnoringCase(item.key(), key)) {
            if (found != nullptr) {
                refuse(key, "this key is given twice; remove one");
            }
            found = &item.value();
        }
    }
    return found;
}

std::optional<PropertyValue> ObjectReader::value(const PropertyInfo& info) {
    const json* given = take(info.key());
    return given == nullptr ? std::nullopt
                            : std::optional(readValue(*given, info, pathOf(info.key())));
}

std::string ObjectReader::text(std::string_view key) {
    const json* given = take(key);
    if (given != nullptr && !given->is_string()) {
        refuse(key, "this is not text; put it in quotation marks");
    }
    return given == nullptr ? "" : given->get<std::string>();
}

std::optional<ObjectReader> ObjectReader::object(std::string_view key) {
    const json* given = take(key);
    return given == nullptr ? std::nullopt : std::optional(ObjectReader(*given, pathOf(key)));
}

void ObjectReader::each(std::string_view key, std::size_t most,
                        const std::function<void(const json&, const std::string&)>& read) {
    const json* list = take(key);
    if (list == nullptr) {
        return;
    }
    if (!list->is_array()) {
        refuse(key, "this is not a list; write it as [first, second, …]");
    }
    if (list->size() > most) {
        refuse(key, fmt::format("there are {} and the limit is {}; use fewer", list->size(), most));
    }
    for (std::size_t i = 0; i < list->size(); ++i) {
        read((*list)[i], fmt::format("{}[{}]", pathOf(key), i));
    }
}

void ObjectReader::eachMember(
    const std::function<void(const std::string&, const json&, const std::string&)>& read) const {
    for (auto item = object_->begin(); item != object_->end(); ++item) {
        read(item.key(), item.value(), pathOf(item.key()));
    }
}

std::size_t ObjectReader::type(const std::vector<std::string>& words) {
    const PropertyInfo info{"type", ValueKind::Choice, "", {}, words};
    const std::optional<PropertyValue> given = value(info);
    if (!given) {
        refuse("type", "this is missing; give " + info.expectation());
    }
    return std::ranges::find(words, std::get<std::string>(*given)) - words.begin();
}

void ObjectReader::finish(const std::vector<std::string_view>& required) {
    for (auto item = object_->begin(); item != object_->end(); ++item) {
        const std::string& key = item.key();
        if (std::ranges::none_of(
                known_, [&](std::string_view known) { return equalIgnoringCase(known, key); })) {
            throw SceneError(fmt::format("{}{}unknown key {}{} The keys here are {}", path_,
                                         path_.empty() ? "" : ": ", inQuotes(key),
                                         suggestion(key, {known_.begin(), known_.end()}),
                                         fmt::join(known_, ", ")));
        }
    }
    require(required);
    require(missing_);
}

void ObjectReader::require(const std::vector<std::string_view>& keys) {
    for (const std::string_view key : keys) {
        if (take(key) == nullptr) {
            refuse(key, "this is missing; add it");
        }
    }
}

void ObjectReader::refuse(std::string_view key, std::string_view cause) const {
    throw SceneError(fmt::format("{}: {}", pathOf(key), cause));
}

std::string ObjectReader::pathOf(std::string_view key) const {
    return (path_.empty() ? "" : path_ + ".").append(key);
}

} // namespace impulselab
