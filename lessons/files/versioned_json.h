#pragma once

#include "engine/scene/object_reader.h"

#include <QByteArray>
#include <QString>
#include <stdexcept>

namespace impulselab {

/// The file is sound, but a later program wrote it.
class NewerFormat : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Reads a JSON object that names its format and version, written in any way that a scene may be.
/// Throws NewerFormat or std::runtime_error.
nlohmann::json parseVersioned(std::string_view bytes, const std::string& format, int newestVersion);

QByteArray writeVersioned(nlohmann::json contents, const std::string& format, int version);

} // namespace impulselab
