#include "gui/app/menus/view_menu.h"

#include <QAction>
#include <QActionGroup>
#include <QKeySequence>
#include <algorithm>
#include <optional>

namespace impulselab {

ViewMenu::ViewMenu(Preferences& preferences, QWidget* parent) : QMenu(tr("&View"), parent) {
    addThemes();
    addSeparator();
    addTextSizes();
    addSeparator();
    addAction(tr("&Reset layout and preferences"), &preferences, &Preferences::reset);
}

void ViewMenu::addThemes() {
    auto* group = new QActionGroup(this);
    for (const auto& choice :
         {std::pair(Theme::Light, tr("&Light")), std::pair(Theme::Dark, tr("&Dark")),
          std::pair(Theme::HighContrast, tr("&High contrast"))}) {
        const Theme theme = choice.first;
        QAction* action = group->addAction(addAction(choice.second, this, [theme] {
            Preferences::setLook({theme, currentLook().textSize});
        }));
        action->setCheckable(true);
        followLook(this, [action, theme] { action->setChecked(currentLook().theme == theme); });
    }
}

void ViewMenu::addTextSizes() {
    const auto addStep = [this](const QString& text, const QList<QKeySequence>& keys, int offset) {
        const auto next = [offset]() -> std::optional<double> {
            const auto& sizes = Preferences::textSizes;
            const auto index =
                std::ranges::lower_bound(sizes, currentLook().textSize) - sizes.begin() + offset;
            return index >= 0 && index < std::ssize(sizes) ? std::optional(sizes[index])
                                                           : std::nullopt;
        };
        QAction* action = addAction(text, this, [next] {
            Preferences::setLook({currentLook().theme, next().value_or(1)});
        });
        action->setShortcuts(keys);
        followLook(this, [action, next] { action->setEnabled(next().has_value()); });
    };
    addStep(tr("L&arger text"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}, 1);
    addStep(tr("&Smaller text"), {Qt::CTRL | Qt::Key_Minus}, -1);
}

} // namespace impulselab
