#include "gui/documents/recovery_copy.h"

#include "gui/user/user_folder.h"
#include "gui/widgets/files.h"

#include <QDir>
#include <QUuid>

namespace impulselab {
namespace {

constexpr int recoveryDelay = 300;

QDir recoveryFolder() {
    return {userFile("recovery")};
}

} // namespace

RecoveryCopy::RecoveryCopy(const QString& suffix,
                           std::function<std::optional<QByteArray>()> current)
    : current_(std::move(current)),
      copy_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + '.' + suffix)),
      lock_(copy_ + ".lock") {
    soon_.setSingleShot(true);
    connect(&soon_, &QTimer::timeout, this, &RecoveryCopy::updateNow);
}

void RecoveryCopy::update() {
    if (!soon_.isActive()) {
        soon_.start(recoveryDelay);
    }
}

bool RecoveryCopy::updateNow() {
    soon_.stop();
    try {
        const std::optional<QByteArray> contents = current_();
        if (!contents) {
            QFile::remove(copy_);
            return true;
        }
        recoveryFolder().mkpath(".");
        if (!lock_.isLocked()) {
            lock_.tryLock();
        }
        saveFile(copy_, *contents);
        hasFailed_ = false;
    } catch (const std::runtime_error& problem) {
        if (!std::exchange(hasFailed_, true)) {
            emit failed(problem.what());
        }
    }
    return !hasFailed_;
}

QStringList RecoveryCopy::orphans(const QString& suffix) {
    QStringList found;
    for (const QFileInfo& copy :
         recoveryFolder().entryInfoList({"*." + suffix}, QDir::Files, QDir::Time)) {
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

} // namespace impulselab
