#pragma once

#include "engine/trace/wording.h"

#include <QStringList>

namespace impulselab {

/// A term's numbers as they are shown: one, or x and y.
QStringList shownNumbers(const Term& term, int digits);

/// The fewest digits with which the shown numbers still give the shown result. The usual three do
/// not when, say, two nearly equal numbers are subtracted.
int digitsNeeded(const Wording& wording, const Formula& formula);

} // namespace impulselab
