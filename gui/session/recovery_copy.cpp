#include "gui/session/recovery_copy.h"

#include "gui/user/user_folder.h"
#include "gui/widgets/files.h"
#include "gui/widgets/widgets.h"

#include <QDateTime>
#include <QDir>
#include <QLocale>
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

void offerOrphan(
    QWidget* window, const QString& suffix,
    const std::function<std::pair<QString, std::function<void()>>(const QString& copy)>& read) {
    for (const QString& copy : RecoveryCopy::orphans(suffix)) {
        try {
            const auto [title, bringBack] = read(copy);
            ask(window, RecoveryCopy::tr("Unsaved work"),
                RecoveryCopy::tr("Impulse Lab did not close properly. It kept your unsaved work on "
                                 "“%1”, as it was at %2.")
                    .arg(title,
                         QLocale().toString(QFileInfo(copy).lastModified(), QLocale::ShortFormat)),
                {{RecoveryCopy::tr("Bring it back"), "recover", bringBack},
                 {RecoveryCopy::tr("Discard"), "discardRecovered", [copy] { QFile::remove(copy); }},
                 {RecoveryCopy::tr("Ask next time"), "cancel"}});
            return;
        } catch (const std::runtime_error& problem) {
            QFile::rename(copy, copy + ".damaged");
            showWarning(
                window, RecoveryCopy::tr("Unsaved work"),
                RecoveryCopy::tr("Some unsaved work could not be read, and is kept as %1.\n\n%2")
                    .arg(copy + ".damaged", problem.what()));
        }
    }
}

} // namespace impulselab
