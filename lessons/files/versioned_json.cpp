#include "lessons/files/versioned_json.h"

#include "engine/scene/text_encoding.h"
#include "engine/scene/tolerant_json.h"

namespace impulselab {

nlohmann::json parseVersioned(std::string_view bytes, const std::string& format,
                              int newestVersion) {
    nlohmann::json contents = parseTolerantJson(decodeText(bytes));
    ObjectReader file(contents, "");
    file.required<std::string>({"format", ValueKind::Choice, "", {}, {format}});
    const auto version = file.required<double>({"version", ValueKind::Number, "", {0, 1e9}});
    if (version > newestVersion) {
        throw NewerFormat(
            QString("it is version %1 and this program reads up to version %2; update Impulse Lab")
                .arg(version)
                .arg(newestVersion)
                .toStdString());
    }
    return contents;
}

QByteArray writeVersioned(nlohmann::json contents, const std::string& format, int version) {
    contents["format"] = format;
    contents["version"] = version;
    return QByteArray::fromStdString(contents.dump(4) + '\n');
}

} // namespace impulselab
