#include "gui/course/lesson_watcher.h"

#include "lessons/lesson_file.h"

#include <QDateTime>
#include <QFileInfo>

namespace impulselab {

LessonWatcher::LessonWatcher(QObject* parent) : QObject(parent) {
    // An editor may save in several goes, or put a new file in the old one's place.
    settling_.setSingleShot(true);
    settling_.setInterval(150);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settling_,
            qOverload<>(&QTimer::start));
    connect(&settling_, &QTimer::timeout, this, &LessonWatcher::reload);
}

void LessonWatcher::watch(const QStringList& files) {
    for (const QString& path : watcher_.files() + watcher_.directories()) {
        watcher_.removePath(path);
    }
    settling_.stop();
    files_ = files;
    stamps_ = stamps();
    isBroken_ = false;
    for (const QString& file : files_) {
        watcher_.addPaths({file, QFileInfo(file).path()});
    }
}

QStringList LessonWatcher::stamps() const {
    QStringList stamps;
    for (const QString& file : files_) {
        const QFileInfo info(file);
        stamps.append(
            QString("%1 %2").arg(info.lastModified().toMSecsSinceEpoch()).arg(info.size()));
    }
    return stamps;
}

void LessonWatcher::reload() {
    if (!isBroken_ && stamps() == stamps_) {
        return; // Something else in the folder has changed.
    }
    try {
        const Lesson lesson = loadLesson(files_.front());
        watch(lesson.files);
        emit reloaded(lesson);
    } catch (const LessonError& problem) {
        watch(files_);
        isBroken_ = true;
        emit failed(QString(problem.what()).remove(QFileInfo(files_.front()).path() + '/'));
    }
}

} // namespace impulselab
