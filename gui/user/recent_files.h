#pragma once

#include <QStringList>

namespace impulselab {

/// The files that were opened or saved last, newest first.
QStringList recentFiles();
void addRecentFile(const QString& path);

} // namespace impulselab
