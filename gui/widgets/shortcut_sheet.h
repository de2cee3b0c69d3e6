#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>

class QWidget;

namespace impulselab {

struct ShortcutEntry {
    QList<QKeySequence> keys;
    QString purpose;
    QString shownAs{}; ///< Where the keys are too many to list.
};

struct ShortcutGroup {
    QString title;
    QList<ShortcutEntry> entries;
};

QList<ShortcutGroup> shortcutGroups();

/// Returns at once.
void showShortcutSheet(QWidget* parent);

} // namespace impulselab
