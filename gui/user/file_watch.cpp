#include "gui/user/file_watch.h"

#include <QDateTime>
#include <QFileInfo>
#include <utility>

namespace impulselab {

FileWatch::FileWatch(QObject* parent) : QObject(parent) {
    timer_.setInterval(250);
    connect(&timer_, &QTimer::timeout, this, &FileWatch::look);
}

void FileWatch::watch(const QStringList& paths) {
    follow([paths] { return paths; });
    if (paths.isEmpty()) {
        timer_.stop();
    }
}

void FileWatch::follow(std::function<QStringList()> listPaths) {
    listPaths_ = std::move(listPaths);
    reported_ = lastSeen_ = stamps();
    timer_.start();
}

QStringList FileWatch::stamps() const {
    QStringList stamps;
    for (const QString& path : listPaths_()) {
        const QFileInfo file(path);
        stamps.append(QString("%1 %2 %3")
                          .arg(file.lastModified().toMSecsSinceEpoch())
                          .arg(file.metadataChangeTime().toMSecsSinceEpoch())
                          .arg(file.size()));
    }
    return stamps;
}

void FileWatch::look() {
    const QStringList now = stamps();
    if (std::exchange(lastSeen_, now) == now && std::exchange(reported_, now) != now) {
        emit changed();
    }
}

} // namespace impulselab
