#pragma once

#include "gui/sandbox/editor/document.h"
#include "gui/sandbox/editor/files/recovery.h"
#include "gui/session/recovery_copy.h"
#include "gui/user/file_watch.h"

#include <QObject>
#include <QString>
#include <QStringList>
#include <QWidget>
#include <functional>

namespace impulselab {

/// Saves the document, asks before anyone's work is thrown away, and brings it back after a crash.
class SceneFiles : public QObject {
    Q_OBJECT

public:
    using Next = std::function<void()>;

    /// `asShown` gives the document's scene with its presentation up to date.
    SceneFiles(Document& document, std::function<Scene()> asShown, QWidget* window);

    /// The document has just been read from its file, or has none. From now on, a change that
    /// another program makes to that file is noticed.
    void watchFile();

    /// `then` runs only if the scene was really saved.
    void save(const Next& then = {});
    void saveAs(const Next& then = {});

    /// Runs `then` once the document has nothing to lose: at once, or when the user has answered.
    void secureWork(const Next& then);

    /// Offers what a program that died has left behind, if there is anything.
    void offerRecovery();

    /// Scenes and lessons, newest first.
    static QStringList recent();
    static void remember(const QString& path);

signals:
    /// The receiver loads it into the document.
    void recovered(const impulselab::Scene& scene, const QString& path);

    /// The file has changed, and the document has nothing to lose. The receiver takes it over.
    void reloaded(const impulselab::Scene& scene);
    void notice(const QString& text);

private:
    void reload();
    void saveTo(const QString& path, const Next& then);
    void recover(const QString& copy, const UnsavedScene& work);

    Document& document_;
    std::function<Scene()> asShown_;
    QWidget* window_;
    QString digest_; ///< Of the file as it was last read or saved.
    FileWatch watch_;
    RecoveryCopy recovery_;
};

/// The scene's title, or else its file's name.
QString titleOf(const Scene& scene, const QString& path);

} // namespace impulselab
