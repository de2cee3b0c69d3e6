#pragma once

#include <QObject>
#include <QStringList>
#include <QTimer>
#include <functional>

namespace impulselab {

/// Tells when other programs have changed, replaced or removed some files.
///
/// It looks a few times a second. The system's own notices stop when a folder is replaced, and
/// never come from a network drive.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(QObject* parent = nullptr);

    /// Takes them as they are now. An empty list ends the watch.
    void watch(const QStringList& paths);

    /// The same for files that may come and go.
    void follow(std::function<QStringList()> listPaths);

signals:
    /// Only once they hold still, since an editor may save in several goes.
    void changed();

private:
    QStringList stamps() const;
    void look();

    QTimer timer_;
    std::function<QStringList()> listPaths_;
    QStringList reported_;
    QStringList lastSeen_;
};

} // namespace impulselab
