#include "gui/export/web/web_course.h"

#include "gui/export/web/web_lesson.h"
#include "gui/text/words.h"
#include "gui/widgets/files.h"
#include "lessons/files/file_kind.h"
#include "lessons/reading/built_in.h"
#include "lessons/reading/lesson_file.h"

#include <QDir>
#include <QLocale>

namespace impulselab {
namespace {

constexpr auto courseIndexName = "index.html";
constexpr qint64 mostIndexBytes = 1'000'000;

QString pageFileOf(const Lesson& lesson) {
    return lesson.id + ".html";
}

QString linkAttributeOf(const Lesson& lesson) {
    return "href=\"" + pageFileOf(lesson) + '"';
}

/// The index carries this, so that a later export knows it.
QString generatorOfIndex(CoursePath path) {
    return QString("Impulse Lab; %1 path; impulselab-web-course")
        .arg(coursePathNames.at(static_cast<std::size_t>(path)));
}

std::vector<const Lesson*> lessonsOfCourse(const WebCourse& course) {
    std::vector<const Lesson*> lessons;
    for (const WebCourse::Part& part : course.parts) {
        for (const Lesson& lesson : part.lessons) {
            lessons.push_back(&lesson);
        }
    }
    return lessons;
}

QByteArray indexOfCourse(const WebCourse& course) {
    QString parts;
    int number = 0;
    for (const WebCourse::Part& part : course.parts) {
        parts += "<h2>" + part.title.toHtmlEscaped() + "</h2>\n<ol>\n";
        for (const Lesson& lesson : part.lessons) {
            parts += QString("<li><a %1><strong>%2. %3</strong> %4</a></li>\n")
                         .arg(linkAttributeOf(lesson), QString::number(++number),
                              lesson.title.toHtmlEscaped(), lesson.summary.toHtmlEscaped());
        }
        parts += "</ol>\n";
    }
    const QString introduction =
        Words::tr("Choose a lesson. Its last page has your results, to hand in to your teacher.");
    return QString::fromUtf8(readByteArray(":/resources/web/course.html", mostIndexBytes))
        .arg(QLocale().bcp47Name(), generatorOfIndex(course.path),
             titleOfPath(course.path).toHtmlEscaped(), introduction.toHtmlEscaped(), parts)
        .toUtf8();
}

/// A file is ours to replace if it is the index of this path, or that index links to it.
void refuseToReplaceOthers(const WebCourse& course, const QDir& folder) {
    const QString index = folder.filePath(courseIndexName);
    const QString earlier = QFileInfo(index).isFile()
                                ? QString::fromUtf8(readByteArray(index, mostIndexBytes))
                                : QString();
    const auto check = [&](const QString& name, bool isListed) {
        if (folder.exists(name) && !(isListed && earlier.contains(generatorOfIndex(course.path)))) {
            throw std::runtime_error(
                Words::tr("the folder %1 already has a file “%2” that is not from an export of "
                          "this path; choose another folder, or move that file")
                    .arg(QDir::toNativeSeparators(folder.path()), name)
                    .toStdString());
        }
    };
    check(courseIndexName, true);
    for (const Lesson* lesson : lessonsOfCourse(course)) {
        check(pageFileOf(*lesson), earlier.contains(linkAttributeOf(*lesson)));
    }
}

/// Recording takes long, so a folder that cannot be used is refused before it.
void refuseUnwritableFolder(const QString& folder) {
    QFileInfo nearest(QDir(folder).absolutePath());
    while (!nearest.exists() && nearest.path() != nearest.filePath()) {
        nearest = QFileInfo(nearest.path());
    }
    if (!nearest.isDir() || !nearest.isWritable()) {
        throw std::runtime_error(Words::tr("%1 is not a folder that can be written to")
                                     .arg(QDir::toNativeSeparators(nearest.filePath()))
                                     .toStdString());
    }
}

} // namespace

WebCourse webCourseOf(CoursePath path) {
    WebCourse course{path};
    for (const FileGroup& group : courseGroups(path)) {
        course.parts.push_back({group.title});
        for (const QString& file : group.files) {
            course.parts.back().lessons.push_back(onPath(loadLesson(file), path));
        }
    }
    return course;
}

QString titleOfPath(CoursePath path) {
    return path == CoursePath::Physics ? Words::tr("Physics") : Words::tr("Building an engine");
}

void saveWebCourse(const WebCourse& course, const QString& folder, const Job& job) {
    refuseUnwritableFolder(folder);
    refuseToReplaceOthers(course, folder);

    // The index goes first, so that an export which fills the disk can be made again.
    QList<std::pair<QString, QByteArray>> files{{courseIndexName, indexOfCourse(course)}};
    const std::vector<const Lesson*> lessons = lessonsOfCourse(course);
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        const Lesson& lesson = *lessons[index];
        try {
            files.append({pageFileOf(lesson),
                          webPageOf(lesson, job.part(index, lessons.size()), courseIndexName)});
        } catch (const std::runtime_error& problem) {
            throw std::runtime_error(Words::tr("in the lesson “%1”, %2")
                                         .arg(lesson.title, problem.what())
                                         .toStdString());
        }
    }
    job.stopIfCancelled();
    refuseToReplaceOthers(course, folder); // A file may have come in the meantime.
    QDir().mkpath(folder);
    for (const auto& [name, contents] : files) {
        saveFile(QDir(folder).filePath(name), contents);
    }
}

} // namespace impulselab
