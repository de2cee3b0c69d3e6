#pragma once

#include "gui/theme/look.h"

#include <QList>
#include <QObject>
#include <QString>
#include <array>
#include <functional>

class QAction;
class QSplitter;
class QWidget;

namespace impulselab {

/// Keeps a window's layout and the user's preferences from one run to the next.
class Preferences : public QObject {
    Q_OBJECT

public:
    static constexpr std::array textSizes{0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0};

    /// It takes up the look that was stored. The window's widgets need not exist yet.
    explicit Preferences(QWidget& window);

    static void setLook(const Look& look);

    /// Restores the window's place, and all in it that is marked to be remembered. What they are
    /// now is what reset() goes back to.
    void restore();
    void store() const;
    void reset();

private:
    QWidget& window_;
    QList<std::function<void()>> resets_;
};

/// Marks a checkable action as a preference, which is stored under `key`.
QAction* remembered(QAction* action, const char* key);

/// The same for a splitter, which starts with its usual sizes.
void remember(QSplitter& splitter, const char* key, const QList<int>& usualSizes);

} // namespace impulselab
