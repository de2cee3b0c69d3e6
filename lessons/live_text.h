#pragma once

#include "lessons/lesson.h"

namespace impulselab {

/// Throws std::invalid_argument for a value that cannot be read.
LiveText parseLiveText(const QString& markdown, const std::vector<std::string>& bodyNames);

/// Qt's Markdown reader drops the text after a bare '<', and would load any picture that is named.
/// This escapes both, and leaves <sub> and <sup> working.
QString safeMarkdown(const QString& markdown);

} // namespace impulselab
