#include "gui/user/recent_files.h"

#include "gui/user/user_folder.h"

#include <QFileInfo>

namespace impulselab {

QStringList recentFiles() {
    return userSettings().value("recent").toStringList();
}

void addRecentFile(const QString& path) {
    constexpr int mostRecent = 10;
    const QString whole = QFileInfo(path).absoluteFilePath();
    QStringList files = recentFiles();
    files.removeAll(whole);
    files.prepend(whole);
    userSettings().setValue("recent", files.mid(0, mostRecent));
}

} // namespace impulselab
