#include "gui/user/user_folder.h"

#include <QDir>
#include <QFile>
#include <QStandardPaths>

namespace impulselab {
namespace {

constexpr const char* homeVariable = "IMPULSELAB_HOME";

} // namespace

QString userFile(const QString& name) {
    const QString chosen = qEnvironmentVariable(homeVariable);
    const QDir folder(chosen.trimmed().isEmpty()
                          ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                                "/impulselab"
                          : chosen);
    folder.mkpath("."); // If this fails, so does the write that follows, and that is reported.
    return folder.absoluteFilePath(name);
}

void setUserFolder(const QString& folder) {
    qputenv(homeVariable, QFile::encodeName(folder));
}

QSettings userSettings() {
    return {userFile("settings-v1.ini"), QSettings::IniFormat};
}

} // namespace impulselab
