#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace impulselab {

using UsePath = std::function<void(const QString& path)>;

/// Returns at once. A name that does not end in `suffix` gets it, and no file is replaced unasked.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    const QString& suffix, const UsePath& then);

/// Returns at once. It starts in the folder of `neighbour`.
void askWhatToOpen(QWidget* parent, const QString& title, const QString& neighbour,
                   const QString& filter, const UsePath& then);

/// Returns at once.
void askForFolder(QWidget* parent, const QString& title, const UsePath& then);

} // namespace impulselab
