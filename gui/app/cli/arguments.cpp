#include "gui/app/cli/arguments.h"

#include "engine/scene/spelling.h"
#include "lessons/reading/built_in.h"
#include "lessons/text/number_text.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace impulselab {
namespace {

constexpr int largestSide = 8192;

int wholeNumberIn(const QString& text, const QString& what, int least, int most) {
    bool isNumber = false;
    const int number = text.toInt(&isNumber);
    if (!isNumber || number < least || number > most) {
        refuseUsage(QString("%1: \"%2\" is not allowed; give a whole number from %3 to %4")
                        .arg(what, text)
                        .arg(least)
                        .arg(most));
    }
    return number;
}

int indexAmong(const std::vector<std::string>& known, const std::string& name,
               const std::string& kind) {
    const auto found = std::ranges::find(known, name);
    if (found == known.end()) {
        throw std::invalid_argument("--" + kind + ": no " + kind + " is named " + inQuotes(name) +
                                    suggestion(name, known));
    }
    return static_cast<int>(found - known.begin());
}

} // namespace

void refuseUsage(const QString& cause) {
    throw std::invalid_argument(cause.toStdString());
}

Arguments::Arguments(const QStringList& arguments) {
    setApplicationDescription("Shows how a 2D physics engine works, one phase at a time.");
    addPositionalArgument("FILE", "A scene, a table, a film, a lesson, a playlist or a bundle.",
                          "[FILE]");
    addOptions({
        {{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
        {"lesson", "Use a lesson of the course, such as bounce.", "NAME"},
        {"path", "With --lesson, --render or --screenshot: the physics path, or the engine path.",
         "NAME", "engine"},
        {"page", "The lesson's page, from 1.", "N", "1"},
        {"present", "Start in presenter mode."},
        {"theme", "light, dark or contrast.", "NAME"},
        {"text-size", "In per cent, from 90 to 200.", "N"},
        {"render",
         "Write a scene as PNG, SVG, PDF or GIF, or a lesson as a PDF worksheet, an HTML page or "
         "an .impulselab bundle. With --path and no file, write that path of the course into the "
         "folder OUT, as a web site.",
         "OUT"},
        {"step", "With --render: show the state after this step. A GIF walks through it.", "N"},
        {"phase", "With --render: show this phase of that step.", "NAME"},
        {"by-phase", "With a GIF of a step: a frame for each phase, not each operation."},
        {"from", "With a GIF or --track: the time at which it starts.", "SECONDS", "0"},
        {"to", "With a GIF or --track: the time at which it ends.", "SECONDS", "3"},
        {"speed", "With a GIF: how fast it plays.", "FACTOR", "1"},
        {"solved", "Show the answers, on a worksheet or a screenshot."},
        {"screenshot", "Write a picture of the whole window, as PNG.", "OUT"},
        {"size", "The size of the figure or the window.", "WxH", "1280x720"},
        {"check-lessons", "Check the course, or the lesson FILE, against the engine."},
        {"strict", "With --check-lessons: a note fails the lesson too."},
        {"summarise", "Print a class's results as CSV.", "FOLDER"},
        {"track", "Print the track of the bouncing ball in a film as CSV.", "FILM"},
        {"at", "With --track: where the ball is, in pixels from the bottom left, and when.",
         "X,Y,SECONDS"},
        {"steady", "With --track: take the camera's own movement out."},
        {"grade", "Grade an engine of your own: --grade -- COMMAND…"},
        {"stage", "With --grade: only this stage, such as overlap. It can be repeated.", "NAME"},
        {"seed", "With --grade: other numbers for the cases.", "N", "1"},
        {"json", "With --grade: print the results as JSON."},
    });
    if (!parse(arguments)) {
        refuseUsage(errorText() + " See --help.");
    }
}

int Arguments::wholeNumber(const QString& name, int least, int most) const {
    return wholeNumberIn(value(name), "--" + name, least, most);
}

double Arguments::number(const QString& name) const {
    const std::optional<double> number = readTypedNumber(value(name), QLocale::c());
    if (!number) {
        refuseUsage(QString("--%1: \"%2\" is not a number").arg(name, value(name)));
    }
    return *number;
}

QSize Arguments::size() const {
    const QString size = value("size").toLower();
    return {wholeNumberIn(size.section('x', 0, 0), "--size WxH", 64, largestSide),
            wholeNumberIn(size.section('x', 1), "--size WxH", 64, largestSide)};
}

Look Arguments::look(Look usual) const {
    if (isSet("theme")) {
        usual.theme = static_cast<Theme>(indexAmong({themeNames.begin(), themeNames.end()},
                                                    value("theme").toStdString(), "theme"));
    }
    if (isSet("text-size")) {
        usual.textSize = wholeNumber("text-size", 90, 200) / 100.0;
    }
    return usual;
}

std::optional<Phase> Arguments::phase() const {
    if (!isSet("phase")) {
        return std::nullopt;
    }
    return allPhases[indexAmong({phaseNames.begin(), phaseNames.end()},
                                value("phase").toLower().toStdString(), "phase")];
}

QString Arguments::file() const {
    if (positionalArguments().size() + (isSet("lesson") ? 1 : 0) > 1) {
        refuseUsage("give one file at a time");
    }
    return isSet("lesson") ? courseFiles().at(lessonIndex()) : positionalArguments().value(0);
}

CoursePath Arguments::path() const {
    return static_cast<CoursePath>(indexAmong({coursePathNames.begin(), coursePathNames.end()},
                                              value("path").toLower().toStdString(), "path"));
}

int Arguments::lessonIndex() const {
    std::vector<std::string> known;
    for (const QString& file : courseFiles()) {
        known.push_back(nameOfCourseFile(file).toStdString());
    }
    return indexAmong(known, value("lesson").toStdString(), "lesson");
}

} // namespace impulselab
