#pragma once

#include <QList>
#include <QString>

namespace impulselab {

/// A number as a text writes it.
struct StatedNumber {
    QString text;
    double size = 0;      ///< Without its sign.
    double lastDigit = 1; ///< What one more in its last digit would add.
};

/// Every number in the text.
QList<StatedNumber> numbersIn(const QString& text);

/// Those that say something about the scene: any with a unit, with decimals, or with two digits.
/// Code, links' targets and references such as "lesson 12" are passed over.
QList<StatedNumber> measuresIn(const QString& markdown);

} // namespace impulselab
