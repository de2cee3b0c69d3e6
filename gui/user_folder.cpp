#include "gui/user_folder.h"

#include <QDir>
#include <QFile>
#include <QStandardPaths>

namespace impulselab {
namespace {

constexpr const char* homeVariable = "IMPULSELAB_HOME";

} // namespace

QString userFile(const QString& name) {
    const QDir folder(qEnvironmentVariable(
        homeVariable,
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/impulselab"));
    folder.mkpath("."); // If this fails, so does the write that follows, and that is reported.
    return folder.filePath(name);
}

void setUserFolder(const QString& folder) {
    qputenv(homeVariable, QFile::encodeName(folder));
}

QSettings userSettings() {
    return {userFile("settings-v1.ini"), QSettings::IniFormat};
}

} // namespace impulselab
