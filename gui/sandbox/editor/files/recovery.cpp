#include "gui/sandbox/editor/files/recovery.h"

#include "engine/scene/scene_file.h"
#include "gui/user/user_folder.h"
#include "gui/widgets/files.h"
#include "lessons/reading/lesson_file.h"

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QUuid>
#include <nlohmann/json.hpp>
#include <utility>

namespace impulselab {
namespace {

constexpr int delayMilliseconds = 300;
constexpr const char* pathKey = "recoveredFrom";
constexpr const char* digestKey = "recoveredDigest";

QDir folder() {
    return {userFile("recovery")};
}

} // namespace

Recovery::Recovery(std::function<std::optional<Work>()> current)
    : current_(std::move(current)),
      copy_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock_(copy_ + ".lock") {
    soon_.setSingleShot(true);
    connect(&soon_, &QTimer::timeout, this, &Recovery::updateNow);
}

void Recovery::update() {
    if (!soon_.isActive()) {
        soon_.start(delayMilliseconds);
    }
}

bool Recovery::updateNow() {
    soon_.stop();
    std::optional<Work> work = current_();
    if (!work) {
        QFile::remove(copy_);
        return true;
    }
    try {
        nlohmann::json presentation = nlohmann::json::parse(work->scene.presentation);
        presentation[pathKey] = work->path.toStdString();
        presentation[digestKey] = work->digest.toStdString();
        work->scene.presentation = presentation.dump();
        folder().mkpath(".");
        if (!lock_.isLocked()) {
            lock_.tryLock();
        }
        saveFile(copy_, QByteArray::fromStdString(writeScene(work->scene)));
        hasFailed_ = false;
    } catch (const std::runtime_error& problem) {
        if (!std::exchange(hasFailed_, true)) {
            emit failed(problem.what());
        }
    }
    return !hasFailed_;
}

QStringList Recovery::orphans() {
    QStringList found;
    for (const QFileInfo& copy : folder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only the death of its owner frees it, and never its age.
        // Qt cannot tell whether a program on another computer lives. But a living one keeps its
        // lock file open and locked, and then that cannot be removed.
        if (lock.tryLock() || lock.removeStaleLockFile()) {
            found.append(copy.filePath());
        }
    }
    return found;
}

Recovery::Work Recovery::read(const QString& copy) {
    Work work{loadSceneFile(copy), {}};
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
