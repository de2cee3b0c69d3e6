#include "lessons/checking/lesson_check.h"

#include "engine/scene/property_path.h"
#include "lessons/checking/web_check.h"
#include "lessons/model/web_wording.h"
#include "lessons/playing/page_run.h"
#include "lessons/reading/built_in.h"
#include "lessons/text/stated_numbers.h"

#include <QList>
#include <QString>
#include <QStringList>
#include <algorithm>
#include <string>
#include <vector>

namespace impulselab {

namespace {

/// Whether the student can give the property the value that it has in `solved`.
bool isOffered(const Page& page, const std::string& path, Scene& solved) {
    const auto slides = [&](const Slider& slider) {
        const double value = std::get<double>(findProperty(solved, slider.path).get());
        return (slider.path == path || std::ranges::count(slider.alsoSets, path) > 0) &&
               value >= slider.min && value <= slider.max;
    };
    const auto lists = [&](const Options& options) {
        return options.path == path && options.chosenIn(solved) >= 0;
    };
    const auto drags = [&](const Draggable& handle) { return path.starts_with(handle.path); };
    return std::ranges::any_of(page.sliders, slides) || std::ranges::any_of(page.options, lists) ||
           std::ranges::any_of(page.handles, drags);
}

class PageCheck {
public:
    PageCheck(const Page& page, Faults& faults) : page_(page), faults_(faults) {}

    void run() {
        checkThatNumbersAreBacked();
        checkPictures();
        try {
            checkClaims(Claim::When::AtStart, page_.setup.begin().moment());
            PageRun run(page_);
            run.predict(0);
            Playback playback = play(run);
            checkClaims(Claim::When::BeforeSolving, playback.moment());
            if (page_.prediction) {
                checkAnswer(*page_.prediction, run, playback.moment());
            }
            if (page_.task) {
                playback = checkTask(*page_.task, run);
            }
            checkClaims(Claim::When::AtEnd, playback.moment());
            checkCopy();
        } catch (const std::runtime_error& problem) {
            fault(page_.line, problem.what());
        }
    }

private:
    void fault(int line, const QString& cause) { faults_.append({line, cause}); }
    void note(int line, const QString& cause) { faults_.append({line, cause, true}); }

    static Playback play(PageRun& run) {
        Played played = playToStop(run);
        if (!played.hasArrived) {
            throw std::runtime_error("the run never arrives: what it waits for does not happen "
                                     "within 3,600 steps");
        }
        return std::move(played.playback);
    }

    /// The copy is played to the page's own stop, with the task's solution if there is one.
    void checkCopy() {
        if (page_.changesInCopy.isEmpty()) {
            for (const Claim& claim : page_.claims) {
                if (claim.when == Claim::When::InCopy) {
                    fault(claim.line, R"(this page has no copy; add "beside: PATH = VALUE")");
                }
            }
            return;
        }
        PageRun original(page_);
        original.applySolution();
        Page copy = page_;
        copy.setup = original.setup();
        copy.setup.scene = page_.copyOf(original.setup().scene);
        PageRun run(copy);
        run.predict(0);
        checkClaims(Claim::When::InCopy, play(run).moment());
    }

    void checkPictures() {
        Pictures pictures = forTheWeb(page_).pictures;
        pictures.insert(page_.pictures);
        for (const QString& name : pictures.keys(QByteArray())) {
            note(page_.line,
                 QString("the picture \"%1\" is not shown; it must be a PNG, JPEG or GIF "
                         "file in the lesson's folder, and all may have 24 MB together")
                     .arg(name));
        }
    }

    void checkClaims(Claim::When when, const Moment& moment) {
        for (const Claim& claim : page_.claims) {
            if (claim.when != when) {
                continue;
            }
            const double value = claim.expression.evaluate(moment);
            if (claim.stated && !claim.holdsFor(value)) {
                fault(claim.line, QString("this states %1, but the engine gives %2")
                                      .arg(*claim.stated)
                                      .arg(value));
            } else if (!claim.holdsFor(value)) {
                fault(claim.line, "this check does not hold");
            }
        }
    }

    void checkAnswer(const Prediction& prediction, const PageRun& run, const Moment& moment) {
        if (prediction.number && !prediction.number->accepts(run.measured())) {
            fault(page_.line, QString("the answer is given as %1, but the engine measures %2")
                                  .arg(prediction.number->value)
                                  .arg(run.measured()));
        }
        for (const Choice& choice : prediction.choices) {
            if (choice.isRight && !choice.means) {
                note(
                    choice.line,
                    R"(nothing tests the right choice; check it yourself, or add a "means:" after it)");
            } else if (choice.means && choice.means->holds(moment) != choice.isRight) {
                fault(choice.line,
                      choice.isRight
                          ? "this choice is marked right, but the engine disagrees"
                          : "this choice is marked wrong, but the engine agrees with it");
            }
        }
    }

    Playback checkTask(const Task& task, const PageRun& unsolved) {
        if (unsolved.isConcluded()) {
            fault(page_.line, "the goal is met before the student does anything");
        }
        PageRun solved(page_);
        solved.applySolution();
        Scene scene = solved.setup().scene;
        for (const std::string& assignment : task.solution) {
            const QString path = QString::fromStdString(assignment).section('=', 0, -2).trimmed();
            if (!isOffered(page_, path.toStdString(), scene)) {
                fault(page_.line,
                      QString("no control on the page gives %1 the solution's value").arg(path));
            }
        }
        Playback playback = play(solved);
        if (!solved.isConcluded()) {
            fault(page_.line, "the solution does not meet the goal");
        }
        return playback;
    }

    /// Wrong choices are meant to be wrong, so they are left out.
    static QStringList statementsOn(const Page& page) {
        QStringList prose = page.hints;
        prose << page.text.withoutValues() << page.conclusion.withoutValues();
        for (const Choice& choice : page.prediction ? page.prediction->choices : QList<Choice>()) {
            prose << (choice.isRight ? choice.text : QString()) << choice.reply;
        }
        return prose;
    }

    void checkThatNumbersAreBacked() {
        const QStringList prose = statementsOn(page_) + statementsOn(forTheWeb(page_));
        std::vector<double> backed = page_.givenNumbers;
        for (const Claim& claim : page_.claims) {
            if (claim.stated) {
                backed.push_back(std::abs(*claim.stated));
            }
        }
        for (const StatedNumber& number : measuresIn(prose.join("\n.\n"))) {
            if (std::ranges::count(backed, number.size) == 0) {
                backed.push_back(number.size); // Once is enough.
                note(
                    page_.line,
                    QString(
                        R"(nothing backs the "%1" on this page; check it yourself, or add "states: %1 = EXPRESSION")")
                        .arg(number.text));
            }
        }
    }

    const Page& page_;
    Faults& faults_;
};

/// A page that both paths have must also be true of the method that the engine path gives it.
void checkOnEnginePath(const Lesson& lesson, Faults& faults) {
    for (const Page& page : onPath(lesson, CoursePath::Engine).pages) {
        const Page& asWritten = *std::ranges::find(lesson.pages, page.line, &Page::line);
        if (page.isStandIn || page.setup.scene == asWritten.setup.scene) {
            continue;
        }
        Faults found;
        PageCheck(page, found).run();
        for (const Fault& fault : found) {
            if (!fault.isNote) {
                faults.append({fault.line, "with the game method, " + fault.cause});
            }
        }
    }
}

} // namespace

Faults checkLesson(const Reading& reading) {
    Faults faults = reading.faults;
    for (const Page& page : reading.lesson.pages) {
        if (!page.isStandIn) {
            PageCheck(page, faults).run();
        }
    }
    checkOnEnginePath(reading.lesson, faults);
    faults += checkWordsForWeb(reading.lesson);
    std::ranges::stable_sort(faults, {}, &Fault::line);
    return faults;
}

} // namespace impulselab
