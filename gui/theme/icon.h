#pragma once

#include <QIcon>

namespace impulselab {

/// One of resources/icons, by its name. It takes the theme's colours whenever it is drawn.
QIcon iconNamed(const QString& name);

} // namespace impulselab
