#include "gui/user/preferences.h"

#include "gui/user/user_folder.h"

#include <QAction>
#include <QCoreApplication>
#include <QRegularExpression>
#include <QSettings>
#include <QSplitter>
#include <QWidget>
#include <algorithm>
#include <span>

namespace impulselab {
namespace {

constexpr const char* rememberedMark = "remembered";

Look storedLook() {
    const QSettings settings = userSettings();
    const std::span themes = themeNames;
    const auto theme = std::ranges::find(themes, settings.value("look/theme").toString(),
                                         [](const char* name) { return QString(name); });
    const double size = settings.value("look/textSize").toDouble();
    return {theme == themes.end() ? Theme::Light : static_cast<Theme>(theme - themes.begin()),
            std::ranges::count(Preferences::textSizes, size) > 0 ? size : 1};
}

QList<QSplitter*> rememberedSplitters(const QWidget& window) {
    QList<QSplitter*> splitters = window.findChildren<QSplitter*>();
    splitters.removeIf(
        [](const QSplitter* splitter) { return !splitter->property(rememberedMark).isValid(); });
    return splitters;
}

} // namespace

Preferences::Preferences(QWidget& window) : QObject(&window), window_(window) {
    applyLook(storedLook());
}

void Preferences::setLook(const Look& look) {
    applyLook(look);
    QSettings settings = userSettings();
    settings.setValue("look/theme", themeNames[static_cast<std::size_t>(look.theme)]);
    settings.setValue("look/textSize", look.textSize);
}

void Preferences::restore() {
    const QSettings settings = userSettings();
    resets_.append([this, size = window_.size()] {
        window_.showNormal();
        window_.resize(size);
    });
    window_.restoreGeometry(settings.value("layout/window").toByteArray());
    for (QSplitter* splitter : rememberedSplitters(window_)) {
        resets_.append([splitter] {
            splitter->setSizes(splitter->property(rememberedMark).value<QList<int>>());
        });
        resets_.back()(); // Its parts had other least sizes while they had no style.
        splitter->restoreState(settings.value("layout/" + splitter->objectName()).toByteArray());
    }
    for (QAction* action : window_.findChildren<QAction*>()) {
        if (action->property(rememberedMark).toBool()) {
            const QString key = "choices/" + action->objectName();
            resets_.append([action, on = action->isChecked()] { action->setChecked(on); });
            action->setChecked(settings.value(key, action->isChecked()).toBool());
            connect(action, &QAction::toggled, this, [this, action, key](bool on) {
                userSettings().setValue(key, on);
                // Each workbench has its own action for the same choice.
                for (QAction* twin : window_.findChildren<QAction*>(action->objectName())) {
                    twin->setChecked(on);
                }
            });
        }
    }
}

void Preferences::store() const {
    QSettings settings = userSettings();
    settings.setValue("layout/window", window_.saveGeometry());
    for (const QSplitter* splitter : rememberedSplitters(window_)) {
        settings.setValue("layout/" + splitter->objectName(), splitter->saveState());
    }
}

void Preferences::reset() {
    setLook({});
    QCoreApplication::sendPostedEvents(nullptr,
                                       QEvent::LayoutRequest); // The least sizes have changed.
    for (const std::function<void()>& undo : resets_) {
        undo();
    }
}

QAction* remembered(QAction* action, const char* key) {
    action->setObjectName(key);
    action->setProperty(rememberedMark, true);
    return action;
}

void remember(QSplitter& splitter, const char* key, const QList<int>& usualSizes) {
    splitter.setObjectName(key);
    splitter.setProperty(rememberedMark, QVariant::fromValue(usualSizes));
    splitter.setSizes(usualSizes);
}

} // namespace impulselab
