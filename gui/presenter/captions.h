#pragma once

#include <QStringList>

namespace impulselab {

/// Cuts a page's Markdown into pieces that are short enough to read from the back of a room. The
/// cuts do not move when live values change. `ending` stays with the last piece.
QStringList captionsOf(const QString& markdown, const QString& ending = {});

/// The captions leave pictures and blocks of code out, since those stand beside the scene.
QString asideIn(const QString& markdown);

} // namespace impulselab
