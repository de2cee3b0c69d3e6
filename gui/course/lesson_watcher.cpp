#include "gui/course/lesson_watcher.h"

#include "lessons/reading/lesson_file.h"

#include <QFileInfo>

namespace impulselab {

LessonWatcher::LessonWatcher(QObject* parent) : QObject(parent) {
    connect(&watch_, &FileWatch::changed, this, &LessonWatcher::reload);
}

void LessonWatcher::watch(const QStringList& files) {
    files_ = files;
    watch_.watch(files);
}

void LessonWatcher::reload() {
    QStringList wanted;
    try {
        const Lesson lesson = loadLesson(files_.front(), wanted);
        watch(lesson.files);
        emit reloaded(lesson);
    } catch (const LessonError& problem) {
        watch(wanted); // The mend may be a scene that is not there yet.
        emit failed(QString(problem.what()).remove(QFileInfo(files_.front()).path() + '/'));
    }
}

} // namespace impulselab
