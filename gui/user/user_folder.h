#pragma once

#include <QSettings>
#include <QString>

namespace impulselab {

/// Where the user's own things are kept between runs: IMPULSELAB_HOME, or else the system's usual
/// place. Returns the path of `name` in it.
QString userFile(const QString& name);

/// Uses another folder from now on.
void setUserFolder(const QString& folder);

/// Preferences and recent files.
QSettings userSettings();

} // namespace impulselab
