#pragma once

#include "gui/user/preferences.h"

#include <QMenu>
#include <QWidget>

namespace impulselab {

/// The theme, the size of text, and the way back to how it all was.
class ViewMenu : public QMenu {
    Q_OBJECT

public:
    ViewMenu(Preferences& preferences, QWidget* parent);

private:
    void addThemes();
    void addTextSizes();
};

} // namespace impulselab
