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
    const Reading reading = readLessonFile(files_.front());
    watch(reading.lesson.files); // The mend may be a scene that is not there yet.
    if (reading.faults.isEmpty()) {
        emit reloaded(reading.lesson);
    } else {
        emit failed(QFileInfo(files_.front()).fileName() + ": " + listOf(reading.faults.mid(0, 5)));
    }
}

} // namespace impulselab
