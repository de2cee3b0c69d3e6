#include "gui/course/own_lessons.h"

#include "gui/user/user_folder.h"
#include "lessons/reading/lesson_file.h"

#include <QFileInfo>

namespace impulselab::ownLessons {
namespace {

constexpr auto ownLessonsKey = "course/ownLessons";

QStringList allRemembered() {
    return userSettings().value(ownLessonsKey).toStringList();
}

} // namespace

QStringList files() {
    QStringList all = allRemembered();
    all.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return all;
}

void remember(const QString& file, const QString& id) {
    const QString path = QFileInfo(file).absoluteFilePath();
    QStringList all = allRemembered();
    all.removeIf([&](const QString& other) {
        return other == path || (!id.isEmpty() && other.startsWith(receivedFolder()) &&
                                 readLessonFile(other).lesson.id == id);
    });
    userSettings().setValue(ownLessonsKey, QStringList{path} + all);
}

void forget(const QString& file) {
    QStringList all = allRemembered();
    all.removeAll(file);
    userSettings().setValue(ownLessonsKey, all);
}

QString receivedFolder() {
    return QFileInfo(userFile("received")).absoluteFilePath();
}

QString writtenFolder() {
    return QFileInfo(userFile("lessons")).absoluteFilePath();
}

} // namespace impulselab::ownLessons
