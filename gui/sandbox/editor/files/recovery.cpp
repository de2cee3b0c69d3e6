#include "gui/sandbox/editor/files/recovery.h"

#include "engine/scene/scene_file.h"
#include "lessons/reading/lesson_file.h"

#include <QByteArray>
#include <QDir>
#include <nlohmann/json.hpp>
#include <utility>

namespace impulselab {
namespace {

constexpr const char* pathKey = "recoveredFrom";
constexpr const char* digestKey = "recoveredDigest";

} // namespace

QByteArray UnsavedScene::written() const {
    nlohmann::json presentation =
        nlohmann::json::parse(scene.presentation.empty() ? "{}" : scene.presentation);
    presentation[pathKey] = path.toStdString();
    presentation[digestKey] = digest.toStdString();
    Scene marked = scene;
    marked.presentation = presentation.dump();
    return QByteArray::fromStdString(writeScene(marked));
}

UnsavedScene UnsavedScene::read(const QString& copy) {
    UnsavedScene work{loadSceneFile(copy), {}};
    nlohmann::json presentation = nlohmann::json::parse(work.scene.presentation, nullptr, false);
    const auto take = [&](const char* key) {
        if (!presentation.contains(key) || !presentation[key].is_string()) {
            return QString();
        }
        QString value = QString::fromStdString(presentation[key].get<std::string>());
        presentation.erase(key);
        work.scene.presentation = presentation.dump();
        return value;
    };
    // An earlier release kept a path as it was typed, and nobody knows now in which folder.
    if (const QString path = take(pathKey); QDir::isAbsolutePath(path)) {
        work.path = path;
    }
    work.digest = take(digestKey);
    return work;
}

} // namespace impulselab
