#pragma once

#include "gui/user/file_watch.h"
#include "lessons/model/lesson.h"

#include <QObject>
#include <QString>
#include <QStringList>

namespace impulselab {

/// Reads a teacher's lesson again whenever it, or one of its scenes, is saved.
class LessonWatcher : public QObject {
    Q_OBJECT

public:
    explicit LessonWatcher(QObject* parent = nullptr);

    /// The lesson's own file comes first. An empty list ends the watch.
    void watch(const QStringList& files);

signals:
    void reloaded(const impulselab::Lesson& lesson);
    void failed(const QString& cause);

private:
    void reload();

    FileWatch watch_;
    QStringList files_;
};

} // namespace impulselab
