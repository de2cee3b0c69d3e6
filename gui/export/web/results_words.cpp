#include "gui/export/web/results_words.h"

#include "gui/text/words.h"
#include "lessons/text/typed_units.h"

#include <QLocale>

namespace impulselab {

QMap<QString, QString> wordsOfResults() {
    return {
        {"continueOrStart", Words::tr("Continue as %1, or start again?")},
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
        {"noName", Words::tr("No name yet")},
        {"handInTitle", Words::tr("Hand them in")},
        {"handIn", Words::tr("Copy this text and paste it where your teacher asked for it, or "
                             "save your results as a file. This page sends nothing itself.")},
        {"resultsAsText", Words::tr("Your results as text")},
        {"notStored", Words::tr("Your answers cannot be stored here, so they last only while "
                                "this page is open. Hand them in before you close or reload it.")},
        {"copy", Words::tr("Copy the text")},
        {"copied", Words::tr("The text is copied. Now paste it where your teacher asked for it.")},
        {"notCopied", Words::tr("The browser did not let this page copy the text, but it is "
                                "selected. Press Ctrl+C (⌘C on a Mac), or touch and hold the "
                                "text and choose Copy.")},
        {"save", Words::tr("Save as a file")},
        {"saved",
         Words::tr("Your browser was asked to save “%1”. Look for it in your "
                   "downloads, and hand it in. If no file appeared, copy the text instead.")},
        {"forget", Words::tr("Clear my answers")},
        {"reallyForget", Words::tr("Clear your name and all of your answers to this lesson? "
                                   "This cannot be undone.")},
        {"clearThem", Words::tr("Clear them")},
        {"keepThem", Words::tr("Keep them")},
        {"cleared", Words::tr("Your name and your answers have been cleared.")},
        {"open", Words::tr("not done")},
        {"right", Words::tr("right")},
        {"wrong", Words::tr("wrong")},
        {"done", Words::tr("done")},
        {"shown", Words::tr("shown")},
        {"written", Words::tr("written")}};
}

nlohmann::json numberRules() {
    nlohmann::json units;
    for (const auto& [spelling, unit] : typedUnits().asKeyValueRange()) {
        units.push_back({{"spelling", spelling.toStdString()},
                         {"base", unit.base.toStdString()},
                         {"size", unit.size}});
    }
    const QLocale locale;
    return {{"units", units},
            {"group", locale.groupSeparator().toStdString()},
            {"decimal", locale.decimalPoint().toStdString()},
            {"minus", locale.negativeSign().toStdString()},
            {"exponent", locale.exponential().toStdString()}};
}

} // namespace impulselab
