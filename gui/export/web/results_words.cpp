#include "gui/export/web/results_words.h"

#include "gui/text/words.h"

#include <QLocale>

namespace impulselab {

QJsonObject wordsOfResults() {
    return {{"continueOrStart", Words::tr("Continue as %1, or start again?")},
            {"continueOrStartUnnamed", Words::tr("Continue, or start again?")},
            {"sharedBrowser", Words::tr("This browser has answers to this lesson. If they are not "
                                        "yours, start again. That does not delete them.")},
            {"continueAs", Words::tr("Continue as %1")},
            {"continueUnnamed", Words::tr("Continue with no name")},
            {"answered", Words::tr("%1 of %2 answered.")},
            {"startAgain", Words::tr("Start again")},
            {"notYou", Words::tr("Not %1?")},
            {"anotherStudent", Words::tr("Another student?")},
            {"results", Words::tr("Your results")},
            {"name", Words::tr("Your name")},
            {"needsName", Words::tr("Type your name first.")},
            {"save", Words::tr("Save my results")},
            {"handIn", Words::tr("Hand the file in to your teacher. This page sends nothing.")},
            {"forget", Words::tr("Clear my answers")},
            {"reallyForget", Words::tr("This forgets your name and all of your answers.")},
            {"standings", QJsonObject{{"open", Words::tr("not done")},
                                      {"right", Words::tr("right")},
                                      {"wrong", Words::tr("wrong")},
                                      {"shown", Words::tr("shown")},
                                      {"written", Words::tr("written")}}}};
}

QJsonObject numberRules() {
    const QLocale locale;
    return {{"group", locale.groupSeparator()},
            {"decimal", locale.decimalPoint()},
            {"minus", locale.negativeSign()},
            {"exponent", locale.exponential()}};
}

} // namespace impulselab
