#include "gui/app/cli/command_line.h"

#include "gui/app/cli/grade.h"
#include "gui/app/cli/render.h"
#include "gui/app/cli/track.h"
#include "gui/app/main_window.h"
#include "gui/course/lesson_panel.h"
#include "gui/course/own_lessons.h"
#include "gui/presenter/presenter.h"
#include "gui/sandbox/film/dialog/film_dialog.h"
#include "gui/user/chosen_path.h"
#include "gui/user/translations.h"
#include "gui/user/user_folder.h"
#include "gui/widgets/files.h"
#include "gui/widgets/screen_reader.h"
#include "lessons/checking/lesson_check.h"
#include "lessons/files/file_kind.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"
#include "lessons/sharing/bundle.h"
#include "lessons/sharing/class_results.h"

#include <QApplication>
#include <QFileInfo>
#include <QLoggingCategory>
#include <QOperatingSystemVersion>
#include <QScreen>
#include <QTemporaryDir>
#include <iostream>

namespace impulselab {
namespace {

int checkLessons(const QStringList& named, bool isStrict) {
    int failed = 0;
    const QStringList files = named.isEmpty() ? courseFiles() : named;
    for (const QString& path : files) {
        const QTemporaryDir scratch;
        const QString file = QFileInfo(path).isDir() ? path + "/lesson.md" : path;
        const Reading reading = readLessonFile(unpackedIfBundle(file, scratch.path()));
        const Faults faults = checkLesson(reading);
        const bool passes = std::ranges::all_of(
            faults, isStrict || reading.lesson.isBuiltIn() ? &Fault::isAdvice : &Fault::isNote);
        std::cout << (passes ? "ok   " + reading.lesson.title : "FAIL " + file + ':').toStdString()
                  << '\n';
        for (const Fault& fault : faults) {
            const char* kind = fault.isAdvice ? "advice, " : "note, ";
            std::cout << "     " << (fault.isNote ? kind : "") << fault.text().toStdString()
                      << '\n';
        }
        failed += passes ? 0 : 1;
    }
    std::cout << files.size() - failed << " passed, " << failed << " failed\n";
    return failed == 0 ? 0 : 1;
}

int summarise(const QString& folder) {
    const ClassResults results = readClass(folder);
    for (const QString& problem : results.problems) {
        std::cerr << "impulselab: " << problem.toStdString() << '\n';
    }
    if (results.students.isEmpty()) {
        throw std::runtime_error("no file in that folder holds any results");
    }
    std::cout << csvOf(results, CsvStyle::CommasAndPoints);
    return 0;
}

/// Returns false if the file was refused, which the window then says.
bool openAsAsked(MainWindow& window, const Arguments& arguments) {
    if (const QString file = arguments.file(); arguments.isSet("lesson")) {
        window.openLesson(arguments.lessonIndex(), 0, arguments.path());
    } else if (!file.isEmpty() && arguments.isSet("screenshot")) {
        window.loadFile(file);    // Nobody is there to read a message box.
    } else if (!file.isEmpty()) { // What follows needs the file, and the window is not yet in use.
        if (const std::optional<QString> failure = failureOf([&] { window.loadFile(file); })) {
            window.refuseFile(file, *failure);
            return false;
        }
    }
    if (LessonPanel& panel = window.lessonPanel(); panel.isOpen() && arguments.isSet("page")) {
        panel.showPage(
            arguments.wholeNumber("page", 1, static_cast<int>(panel.lesson().pages.size())) - 1);
    }
    return true;
}

Presenter* presentAsAsked(MainWindow& window, const Arguments& arguments) {
    const QString file = unpackedIfBundle(arguments.file(), ownLessons::receivedFolder());
    return kindOfFile(file) == FileKind::PlaylistFile ? window.present(Talk(loadPlaylist(file)))
                                                      : window.presentWhatIsOpen();
}

int showWindow(const Arguments& arguments) {
    MainWindow window;
    applyLook(arguments.look(currentLook()));
    window.resize(arguments.isSet("size")
                      ? arguments.size()
                      : window.size().boundedTo(window.screen()->availableSize()));
    window.show();
    if (openAsAsked(window, arguments) && arguments.isSet("present")) {
        presentAsAsked(window, arguments);
    }
    return QApplication::exec();
}

/// It shows the window of a new user who has chosen a path, and leaves nothing behind.
void takeScreenshot(const Arguments& arguments) {
    const QString out = arguments.value("screenshot");
    if (!out.endsWith(".png", Qt::CaseInsensitive)) {
        refuseUsage(QString("cannot write \"%1\": the name must end in .png").arg(out));
    }
    const QTemporaryDir home;
    setUserFolder(home.path());
    choosePath(arguments.path());
    BackgroundWork::setPatience(std::chrono::hours(1));
    MainWindow window;
    applyLook(arguments.look({}));
    window.resize(arguments.size());
    window.show();
    openAsAsked(window, arguments);
    QWidget* shown = &window;
    Session* session = &window.session();
    if (arguments.isSet("present")) {
        Presenter* presenter = presentAsAsked(window, arguments);
        presenter->showNormal();
        presenter->resize(arguments.size());
        shown = presenter;
        session = &presenter->session();
        session->hurry();
    } else if (auto* film = window.findChild<FilmDialog*>()) {
        film->resize(arguments.size());
        shown = film;
    } else if (LessonPanel& panel = window.lessonPanel(); panel.isOpen()) {
        panel.playToEnd(arguments.isSet("solved"));
    }
    session->pause();

    // Nested layouts settle one level at a time, and a chart may have a past to work out.
    for (int round = 0; round < 4 || session->isBackfilling(); ++round) {
        QApplication::processEvents();
    }
    saveFile(out, pngOf(shown->grab().toImage()));
}

/// This comes before the arguments are read, since Qt takes its own out of them only as it starts.
/// Returns false if a window is wanted and there is no display for it.
bool choosePlatform(std::span<char*> words) {
    // Windows and macOS always have a display, and Qt finds no fonts there without it.
    if (QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Unknown) {
        return true;
    }
    const auto hasAny = [words](const QStringList& flags) {
        return std::ranges::any_of(words, [&](const char* word) {
            return flags.contains(QString::fromUtf8(word).section('=', 0, 0));
        });
    };
    const bool wantsWindow = !hasAny({"-h", "--help", "--version", "--render", "--screenshot",
                                      "--check-lessons", "--grade", "--summarise", "--track"});
    // Qt itself would abort, with a message about plug-ins.
    const bool hasDisplay =
        hasAny({"-platform", "--platform", "-display", "--display"}) ||
        !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                             qEnvironmentVariableIsEmpty);
    if (!wantsWindow || !hasDisplay) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLoggingCategory::setFilterRules("default.warning=false"); // They are about that platform.
    }
    return hasDisplay || !wantsWindow;
}

/// Takes the student's command off the end, or Qt would pick its own flags out of it.
QStringList takeCommand(int& argc, char** argv) {
    const std::span words(argv, argc);
    const auto is = [](const char* flag) {
        return [flag](const char* word) { return std::string_view(word) == flag; };
    };
    const auto mark =
        std::find_if(std::ranges::find_if(words, is("--grade")), words.end(), is("--"));
    QStringList command;
    std::transform(mark, words.end(), std::back_inserter(command),
                   [](const char* word) { return QString::fromLocal8Bit(word); });
    argc -= static_cast<int>(command.size());
    return command.mid(1);
}

int run(int argc, char** argv) {
    const QStringList command = takeCommand(argc, argv);
    const bool canRun = choosePlatform(std::span(argv, argc));
    QApplication application(argc, argv);
    const Arguments arguments(QApplication::arguments());
    if (!canRun) {
        throw std::runtime_error("there is no display to open the window on; --render and "
                                 "impulselab-sim work without one");
    }
    installTranslations(application);
    prepareForScreenReaders();
    if (arguments.isSet("help") || arguments.isSet("version")) {
        std::cout << (arguments.isSet("help") ? arguments.helpText().toStdString()
                                              : "impulselab " IMPULSELAB_VERSION "\n");
    } else if (arguments.isSet("check-lessons")) {
        return checkLessons(arguments.positionalArguments(), arguments.isSet("strict"));
    } else if (arguments.isSet("summarise")) {
        return summarise(arguments.value("summarise"));
    } else if (arguments.isSet("track")) {
        printTrack(arguments);
    } else if (arguments.isSet("grade")) {
        return grade(arguments, arguments.positionalArguments() + command) ? 0 : 1;
    } else if (arguments.isSet("render")) {
        applyLook(arguments.look({}));
        render(arguments);
    } else if (arguments.isSet("screenshot")) {
        takeScreenshot(arguments);
    } else {
        return showWindow(arguments);
    }
    return 0;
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
