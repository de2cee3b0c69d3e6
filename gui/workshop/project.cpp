#include "gui/workshop/project.h"

#include "gui/text/words.h"
#include "gui/user/user_folder.h"
#include "gui/widgets/files.h"

#include <QDirIterator>
#include <QProcess>

namespace impulselab {
namespace {

constexpr int mostEntriesWatched = 2000;

QString keyOfProject(const QString& folder) {
    return "projects/" + QString::fromLatin1(QDir(folder).canonicalPath().toUtf8().toHex());
}

bool isSource(const QFileInfo& file) {
    static const QStringList suffixes =
        QString("c cc cpp cxx h hh hpp cs d dart f90 fs gd go hs java jl js kt lua mjs ml nim odin "
                "pas php pl py r rb rs scala sh swift ts zig")
            .split(' ');
    return suffixes.contains(file.suffix().toLower()) || file.fileName() == "Makefile";
}

} // namespace

Project Project::usual(const QString& folder, Language language) {
#ifdef Q_OS_WIN
    return language == Language::Python ? Project{folder, {}, "py engine.py"}
                                        : Project{folder, R"(.\build.cmd)", R"(.\engine.exe)"};
#else
    return language == Language::Python ? Project{folder, {}, "python3 engine.py"}
                                        : Project{folder, "make", "./engine"};
#endif
}

std::optional<Project> Project::known(const QString& folder) {
    const QStringList commands = userSettings().value(keyOfProject(folder)).toStringList();
    return commands.size() == 2 && QFileInfo(folder).isDir()
               ? std::optional(Project{folder, commands[0], commands[1]})
               : std::nullopt;
}

std::optional<Project> Project::last() {
    return known(userSettings().value("workshop/folder").toString());
}

void Project::forgetLast() {
    userSettings().remove("workshop/folder");
}

void Project::remember() const {
    QSettings settings = userSettings();
    settings.setValue(keyOfProject(folder), QStringList{build, run});
    settings.setValue("workshop/folder", folder);
}

QStringList Project::sources() const {
    static const QStringList outputs{"build", "target", "node_modules", "libraries", "venv", "obj"};
    QStringList files;
    QStringList waiting{folder};
    for (int entries = 0; !waiting.isEmpty() && entries < mostEntriesWatched;) {
        QDirIterator inside(waiting.takeFirst(), QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot);
        for (; inside.hasNext() && entries < mostEntriesWatched; ++entries) {
            const QFileInfo entry = inside.nextFileInfo();
            if (entry.isDir() && !outputs.contains(entry.fileName())) {
                waiting.append(entry.filePath());
            } else if (entry.isFile() && isSource(entry)) {
                files.append(entry.filePath());
            }
        }
    }
    // With no build, what the command names cannot be a build's product.
    for (const QString& word :
         build.isEmpty() ? QProcess::splitCommand(run).mid(0, 2) : QStringList()) {
        if (const QFileInfo named(QDir(folder), word); named.isFile()) {
            files.append(QDir::cleanPath(named.filePath()));
        }
    }
    files.sort();
    files.removeDuplicates();
    return files;
}

void writeStarter(const QString& folder, Language language) {
    const QDir starter(language == Language::Python ? ":/resources/starters/python"
                                                    : ":/resources/starters/cpp");
    QStringList names;
    for (QDirIterator file(starter.path(), QDir::Files, QDirIterator::Subdirectories);
         file.hasNext();) {
        names.append(starter.relativeFilePath(file.next()));
    }
    names.sort();
    const QDir target(folder);
    for (const QString& name : names) {
        if (target.exists(name)) {
            throw std::runtime_error(
                Words::tr("that folder already has a file “%1”; choose another, or open it as a "
                          "project")
                    .arg(name)
                    .toStdString());
        }
    }
    for (const QString& name : names) {
        QFile file(starter.filePath(name));
        if (!QDir().mkpath(QFileInfo(target.filePath(name)).path()) ||
            !file.open(QIODevice::ReadOnly)) {
            throw std::runtime_error(
                Words::tr("the folder “%1” could not be made").arg(folder).toStdString());
        }
        saveFile(target.filePath(name), file.readAll());
    }
}

} // namespace impulselab
