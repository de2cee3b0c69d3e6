#include "lessons/model/lesson.h"

#include "lessons/text/number_text.h"

#include <QLocale>
#include <algorithm>

namespace impulselab {

double Prediction::rightGuess() const {
    return number ? number->value
                  : static_cast<double>(std::ranges::find_if(choices, &Choice::isRight) -
                                        choices.begin());
}

bool Prediction::accepts(double guess) const {
    return number ? number->accepts(guess) : guess == rightGuess();
}

QString Prediction::textOf(double guess) const {
    return number ? (QLocale().toString(roundedTo(guess, 4), 'g', 6).replace('-', u'−') +
                     u'\u00A0' + number->unit)
                        .trimmed()
                  : choices.at(static_cast<qsizetype>(guess)).text;
}

} // namespace impulselab
