#include "gui/command_line.h"

#include "engine/scene/spelling.h"
#include "gui/export/files.h"
#include "gui/export/picture_file.h"
#include "gui/main_window.h"
#include "gui/theme/theme.h"
#include "lessons/lesson_check.h"
#include "lessons/lesson_file.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

#include "gui/course/lesson_panel.h"
#include "gui/user_folder.h"
#include <QTemporaryDir>
#include <iostream>

namespace impulselab {
namespace {

constexpr int largestSide = 8192;

void declare(QCommandLineParser& parser) {
    parser.setApplicationDescription("Shows how a 2D physics engine works, one phase at a time.");
    parser.addPositionalArgument("FILE", "A scene (.json) or a lesson (.md) to open.", "[FILE]");
    parser.addOptions({
        {{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
        {"lesson", "Open a lesson of the course, such as bounce.", "NAME"},
        {"page", "The lesson's page, from 1.", "N", "1"},
        {"solved", "With --screenshot: show the page after \"Show me\"."},
        {"render", "Write a figure of the scene FILE, as PNG.", "OUT"},
        {"step", "With --render: show the state after this step.", "N"},
        {"phase", "With --render: show this phase of that step.", "NAME"},
        {"screenshot", "Write a picture of the whole window, as PNG.", "OUT"},
        {"size", "The size of the figure or the window.", "WxH", "1280x720"},
        {"check-lessons", "Check the course, or the lesson FILE, against the engine."},
    });
}

[[noreturn]] void refuseUsage(const QString& cause) {
    throw std::invalid_argument(cause.toStdString());
}

int wholeNumber(const QString& text, const QString& what, int least, int most) {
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

QSize sizeIn(const QCommandLineParser& parser) {
    const QString size = parser.value("size").toLower();
    return {wholeNumber(size.section('x', 0, 0), "--size WxH", 64, largestSide),
            wholeNumber(size.section('x', 1), "--size WxH", 64, largestSide)};
}

QString pngPath(const QString& path) {
    if (!path.endsWith(".png", Qt::CaseInsensitive)) {
        refuseUsage(QString("cannot write \"%1\": the name must end in .png").arg(path));
    }
    return path;
}

int render(const QCommandLineParser& parser) {
    const QString out = pngPath(parser.value("render"));
    const QSize size = sizeIn(parser);
    const std::string phaseName = lowerCase(parser.value("phase").toStdString());
    const std::optional<Phase> phase = phaseNamed(phaseName);
    if (parser.isSet("phase") && !phase) {
        throw std::invalid_argument("--phase: no phase is named " + inQuotes(phaseName) +
                                    suggestion(phaseName, {phaseNames.begin(), phaseNames.end()}));
    }
    const int firstStep = phase ? 1 : 0;
    const int step = parser.isSet("step")
                         ? wholeNumber(parser.value("step"), "--step", firstStep, 100'000'000)
                         : firstStep;
    if (parser.positionalArguments().isEmpty()) {
        refuseUsage("--render needs a scene: impulselab --render OUT SCENE");
    }
    Playback playback(loadSceneFile(parser.positionalArguments().front()));
    if (phase) {
        goToPhase(playback, step, *phase);
    } else {
        playback.seek(step);
    }
    saveFile(out, pngOf(renderFigure(playback, size)));
    return 0;
}

int checkLessons(const QStringList& named) {
    int failed = 0;
    const QStringList files = named.isEmpty() ? courseFiles() : named;
    for (const QString& path : files) {
        const QString file = QFileInfo(path).isDir() ? path + "/lesson.md" : path;
        try {
            const Lesson lesson = loadLesson(file);
            if (const QStringList faults = checkLesson(lesson); !faults.isEmpty()) {
                throw LessonError((file + ":\n     " + faults.join("\n     ")).toStdString());
            }
            std::cout << "ok   " << lesson.title.toStdString() << '\n';
        } catch (const LessonError& problem) {
            std::cout << "FAIL " << problem.what() << '\n';
            ++failed;
        }
    }
    std::cout << files.size() - failed << " passed, " << failed << " failed\n";
    return failed == 0 ? 0 : 1;
}

void openCourseLesson(MainWindow& window, const QCommandLineParser& parser) {
    const std::string name = parser.value("lesson").toStdString();
    std::vector<std::string> known;
    for (const Lesson& lesson : window.course()) {
        if (lesson.id.toStdString() == name) {
            window.openLesson(static_cast<int>(known.size()), 0);
            return;
        }
        known.push_back(lesson.id.toStdString());
    }
    throw std::invalid_argument("--lesson: no lesson is named " + inQuotes(name) +
                                suggestion(name, known));
}

int showWindow(const QCommandLineParser& parser) {
    std::optional<QTemporaryDir> home;
    if (parser.isSet("screenshot")) { // It shows a new user's window, and leaves nothing behind.
        setUserFolder(home.emplace().path());
    }
    MainWindow window;
    window.resize(sizeIn(parser));
    if (parser.isSet("lesson")) {
        openCourseLesson(window, parser);
    }
    window.show();
    const QStringList files = parser.positionalArguments();
    const bool opened = files.isEmpty() || window.openFile(files.front());
    if (LessonPanel& panel = window.lessonPanel(); panel.isOpen() && parser.isSet("page")) {
        panel.showPage(wholeNumber(parser.value("page"), "--page", 1,
                                   static_cast<int>(panel.lesson().pages.size())) -
                       1);
    }
    if (!parser.isSet("screenshot")) {
        return QApplication::exec();
    }
    if (!opened) {
        throw std::runtime_error("cannot open " + files.front().toStdString());
    }
    if (LessonPanel& panel = window.lessonPanel(); panel.isOpen()) {
        panel.playToEnd(parser.isSet("solved"));
    }
    window.session().pause();
    for (int round = 0; round < 3; ++round) {
        QApplication::processEvents(); // Nested layouts settle one level at a time.
    }
    saveFile(pngPath(parser.value("screenshot")), pngOf(window.grab().toImage()));
    return 0;
}

void choosePlatform(const QCommandLineParser& parser) {
    const QStringList windowless{"help", "version", "render", "screenshot", "check-lessons"};
    if (std::ranges::any_of(windowless, [&](const QString& flag) { return parser.isSet(flag); })) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
#ifdef Q_OS_LINUX
    // Qt itself would abort, with a message about plug-ins.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        throw std::runtime_error("there is no display to open the window on; --render and "
                                 "impulselab-sim work without one");
    }
#endif
}

int run(int argc, char** argv) {
    QCommandLineParser parser;
    declare(parser);
    QStringList arguments;
    std::ranges::transform(std::span(argv, argc), std::back_inserter(arguments),
                           [](const char* text) { return QString::fromUtf8(text); });
    if (!parser.parse(arguments)) {
        refuseUsage(parser.errorText() + " See --help.");
    }
    choosePlatform(parser);
    const QApplication application(argc, argv);
    if (parser.isSet("help") || parser.isSet("version")) {
        std::cout << (parser.isSet("help") ? parser.helpText().toStdString()
                                           : "impulselab " IMPULSELAB_VERSION "\n");
        return 0;
    }
    if (parser.isSet("check-lessons")) {
        return checkLessons(parser.positionalArguments());
    }
    if (parser.positionalArguments().size() > 1) {
        refuseUsage("give one file at a time");
    }
    theme::apply();
    return parser.isSet("render") ? render(parser) : showWindow(parser);
}

} // namespace

int runProgram(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& problem) {
        std::cerr << "impulselab: " << problem.what() << '\n';
        return dynamic_cast<const std::invalid_argument*>(&problem) != nullptr ? 2 : 1;
    }
}

} // namespace impulselab
