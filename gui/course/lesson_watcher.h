#pragma once

#include "lessons/lesson.h"

#include <QFileSystemWatcher>
#include <QObject>
#include <QString>
#include <QStringList>
#include <QTimer>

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
    QStringList stamps() const;
    void reload();

    QFileSystemWatcher watcher_;
    QTimer settling_;
    QStringList files_;
    QStringList stamps_;
    bool isBroken_ = false;
};

} // namespace impulselab
