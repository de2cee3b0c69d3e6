#pragma once

#include "lessons/text/tex.h"

namespace impulselab {

/// The whole <math> element. One that stands alone has a line of its own.
QString mathMlOf(const TexNode& formula, bool standsAlone);

/// Puts HTML inside an element. The tag may have attributes, as in "mi class=vector".
QString tagged(const QString& tag, const QString& inside);

} // namespace impulselab
