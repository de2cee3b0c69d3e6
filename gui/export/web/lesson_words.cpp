#include "gui/export/web/lesson_words.h"

#include "gui/text/words.h"

namespace impulselab {

QMap<QString, QString> wordsOfLessonPages() {
    return {
        {"recording", Words::tr("This is a recording of Impulse Lab's engine.")},
        {"oldBrowser", Words::tr("This browser is too old to show the lesson. Please update it, or "
                                 "use another one.")},
        {"allLessons", Words::tr("‹ All lessons")},
        {"place", Words::tr("Page %1 of %2")},
        {"back", Words::tr("‹ Previous page")},
        {"next", Words::tr("Next page ›")},
        {"play", Words::tr("Play")},
        {"pause", Words::tr("Pause")},
        {"stepBack", Words::tr("Back")},
        {"stepOn", Words::tr("Step")},
        {"frame", Words::tr("Place in the recording")},
        {"hint", Words::tr("Hint")},
        {"showMe", Words::tr("Show me")},
        {"guess", Words::tr("Your prediction")},
        {"yourAnswer", Words::tr("Write your answer here. You can change it until you submit it.")},
        {"submit", Words::tr("Submit my answer")},
        {"youWrote", Words::tr("You wrote:")},
        {"test", Words::tr("Test it")},
        {"notANumber", Words::tr("Type a number, such as 2.5.")},
        {"notAMeasure", Words::tr("Type a number in %1, such as 2.5 or 2.5 %1.")},
        {"outOfRange", Words::tr("Type a number from %1 to %2.")},
        {"watch", Words::tr("You predict: %1")},
        {"right", Words::tr("Right.")},
        {"wrong", Words::tr("Not quite.")},
        {"predicted", Words::tr("You predicted “%1”.")},
        {"measured", Words::tr("The simulation measured %1.")},
        {"answer", Words::tr("The answer:")},
        {"otherSetting",
         Words::tr("The answer was about the first setting, and you have changed it.")},
        {"firstSetting", Words::tr("Go back to the first setting")},
        {"tryIt", Words::tr("Try it")},
        {"setting", Words::tr("%1 = %2")},
        {"nearestRun", Words::tr("You are watching the nearest recorded run, which has %1.")},
        {"done", Words::tr("Done.")},
        {"works", Words::tr("%1 meets the goal.")},
        {"notYet", Words::tr("Not yet.")},
        {"misses", Words::tr("%1 does not meet the goal.")},
        {"oneWay", Words::tr("One way:")},
        {"doneBefore", Words::tr("You have already done this task.")}};
}

} // namespace impulselab
