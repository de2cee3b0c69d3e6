#pragma once

#include "tests/support/window_driver.h"

#include <QStringList>
#include <QWidget>
#include <functional>

namespace impulselab::test {

/// Whatever is clipped, or lies over something else, among the widgets that are visible.
QStringList layoutFaultsIn(const QWidget& window);

/// Shows each screen, tab and dialog in turn, and names it to `look`.
void tourScreens(WindowDriver& user, const std::function<void(const QString&, QWidget&)>& look);

} // namespace impulselab::test
