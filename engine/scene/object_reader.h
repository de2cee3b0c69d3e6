#pragma once

#include "engine/scene/properties.h"

#include <nlohmann/json_fwd.hpp>

namespace impulselab {

/// Reads one JSON object of a file. It finds keys in any letter case, and every error that
/// it throws starts with the path of the value at fault.
class ObjectReader {
public:
    ObjectReader(const nlohmann::json& object, std::string path);

    /// Null when the key is absent. Each key that is asked for becomes a known one.
    const nlohmann::json* take(std::string_view key);

    std::optional<PropertyValue> value(const PropertyInfo& info);
    template <class Value>
    Value required(const PropertyInfo& info) {
        const std::optional<PropertyValue> given = value(info);
        if (!given) {
            refuse(info.name, "this is missing; add it");
        }
        return std::get<Value>(*given);
    }

    std::string text(std::string_view key);
    std::optional<ObjectReader> object(std::string_view key);

    /// Calls `read` with each item of a list, and its path.
    void each(std::string_view key, std::size_t most,
              const std::function<void(const nlohmann::json&, const std::string&)>& read);

    /// Returns the position of the word given for `type`.
    std::size_t type(const std::vector<std::string>& words);

    template <class Owner>
    void readInto(Owner& owner, std::span<const Property<Owner>> table) {
        for (const Property<Owner>& property : table) {
            if (const std::optional<PropertyValue> given = value(property.info)) {
                property.set(owner, *given);
            }
        }
    }

    /// Refuses the object if one of the keys is missing.
    void require(const std::vector<std::string_view>& keys);

    /// Refuses a key that nobody asked for, and then a required one that is missing.
    void finish(const std::vector<std::string_view>& required = {});

    [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;

private:
    std::string pathOf(std::string_view key) const;

    const nlohmann::json* object_;
    std::string path_;
    std::vector<std::string_view> known_;
};

/// Checks one JSON value against a property. Errors start with `path`.
PropertyValue readValue(const nlohmann::json& value, const PropertyInfo& info,
                        std::string_view path);

} // namespace impulselab
