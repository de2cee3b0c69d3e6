#pragma once

#include "gui/theme/palette.h"

#include <functional>

class QWidget;

namespace impulselab {

/// How the widgets look.
struct Look {
    Theme theme = Theme::Light;
    double textSize = 1; ///< Lines, icons and panels grow with the text.

    friend bool operator==(const Look&, const Look&) = default;
};

const Look& currentLook();

/// Styles the whole application.
void applyLook(const Look& look);

/// Under a style sheet, a widget is styled again each time that it gets a new parent. So a window
/// is built faster while one of these lives.
class WithoutStyleSheet {
public:
    WithoutStyleSheet();
    ~WithoutStyleSheet();
    Q_DISABLE_COPY_MOVE(WithoutStyleSheet)
};

/// Gives one window a size of text of its own.
void magnify(QWidget& window, double factor);

double magnificationOf(const QWidget& widget);

/// The same, but less in a view so low that the legend and labels would hide the scene.
double magnificationOfScene(const QWidget& view);

/// `pixels` is what would be right at the usual size of text.
int magnified(int pixels, const QWidget& widget);

/// Runs `restyle` now, and after each change of look for as long as the widget lives.
void followLook(QWidget* widget, const std::function<void()>& restyle);

} // namespace impulselab
