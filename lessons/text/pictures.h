#pragma once

#include <QHash>
#include <QStringList>

namespace impulselab {

/// The bytes of each picture, by the name that the text gives it. They are empty for one that
/// could not be had.
using Pictures = QHash<QString, QByteArray>;

/// The file of each ![words](file) outside code.
QStringList picturesNamedIn(const QString& markdown);

/// Those of `all` that a text shows.
Pictures picturesShownIn(const QString& markdown, const Pictures& all);

} // namespace impulselab
