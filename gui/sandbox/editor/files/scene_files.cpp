#include "gui/sandbox/editor/files/scene_files.h"

#include "engine/scene/scene_file.h"
#include "gui/text/words.h"
#include "gui/user/user_folder.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/files.h"
#include "gui/widgets/widgets.h"
#include "lessons/reading/lesson_file.h"

#include <QByteArray>
#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLocale>
#include <QRegularExpression>
#include <QSettings>
#include <optional>

namespace impulselab {
namespace {

constexpr int mostRecent = 10;

/// Empty if there is no such file.
QString digestOf(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file)
               ? hash.result().toHex()
               : QString();
}

} // namespace

QString titleOf(const Scene& scene, const QString& path) {
    if (!scene.title.empty()) {
        return toQString(scene.title);
    }
    return path.isEmpty() ? Words::tr("Untitled scene") : QFileInfo(path).completeBaseName();
}

SceneFiles::SceneFiles(Document& document, std::function<Scene()> asShown, QWidget* window)
    : document_(document), asShown_(std::move(asShown)), window_(window),
      recovery_(UnsavedScene::suffix, [this] {
          return document_.hasUnsavedWork()
                     ? std::optional(UnsavedScene{asShown_(), document_.path(), digest_}.written())
                     : std::nullopt;
      }) {
    connect(&document, &Document::statusChanged, &recovery_, &RecoveryCopy::update);
    connect(&watch_, &FileWatch::changed, this, &SceneFiles::reload);
    connect(&recovery_, &RecoveryCopy::failed, this, [this](const QString& cause) {
        emit notice(tr("Unsaved work would not survive a crash: %1").arg(cause));
    });
}

void SceneFiles::watchFile() {
    digest_ = digestOf(document_.path());
    watch_.watch(document_.path().isEmpty() ? QStringList() : QStringList{document_.path()});
}

void SceneFiles::reload() {
    const QString path = document_.path();
    const QString name = QFileInfo(path).fileName();
    const QString now = digestOf(path);
    if (now == digest_) {
        return;
    }
    if (now.isEmpty()) {
        emit notice(tr("%1 was moved or deleted. Save, to keep this scene.").arg(name));
    } else if (document_.hasUnsavedWork()) {
        emit notice(
            tr("Another program has changed %1. Your own changes are still here.").arg(name));
    } else {
        try {
            emit reloaded(loadSceneFile(path));
            document_.markSaved(path);
            digest_ = now;
            emit notice(tr("Another program has changed %1, so it was read again.").arg(name));
        } catch (const SceneError& problem) {
            emit notice(tr("%1\nThis is the last version that worked.").arg(problem.what()));
        }
    }
}

void SceneFiles::save(const Next& then) {
    const QString path = document_.path();
    if (path.isEmpty()) {
        saveAs(then);
    } else if (const QString now = digestOf(path); now.isEmpty() || now == digest_) {
        saveTo(path, then);
    } else {
        ask(window_, tr("The file has changed"),
            tr("Another program has changed “%1” since it was opened here. Saving over it would "
               "lose those changes.")
                .arg(QFileInfo(path).fileName()),
            {{tr("Save under another name…"), "saveElsewhere", [this, then] { saveAs(then); }},
             {tr("Replace it"), "replaceFile", [this, path, then] { saveTo(path, then); }},
             {tr("Cancel"), "cancel"}});
    }
}

void SceneFiles::saveAs(const Next& then) {
    static const QRegularExpression unsafe(R"([\\/:*?<>|\x22])");
    const QDir folder = recent().isEmpty() ? QDir::current() : QFileInfo(recent().front()).dir();
    askWhereToSave(window_, tr("Save the scene"),
                   document_.path().isEmpty()
                       ? folder.filePath(titleOf(document_.scene(), {}).remove(unsafe) + ".json")
                       : document_.path(),
                   "json", [this, then](const QString& path) { saveTo(path, then); });
}

void SceneFiles::saveTo(const QString& path, const Next& then) {
    try {
        const std::string text = writeScene(asShown_());
        parseScene(text,
                   path.toStdString()); // A file that would not open again is worse than none.
        saveFile(path, QByteArray::fromStdString(text));
    } catch (const std::runtime_error& problem) {
        ask(window_, tr("The scene was not saved"),
            tr("%1\n\nYour work is still here, and any earlier file is as it was.")
                .arg(asSentence(problem.what())),
            {{tr("Save somewhere else…"), "saveElsewhere", [this, then] { saveAs(then); }},
             {tr("Cancel"), "cancel"}});
        return;
    }
    document_.markSaved(path);
    watchFile();
    recovery_.updateNow();
    remember(path);
    emit notice(tr("Saved as %1").arg(QFileInfo(path).fileName()));
    if (then) {
        then();
    }
}

void SceneFiles::secureWork(const Next& then) {
    if (!document_.hasUnsavedWork()) {
        recovery_.updateNow();
        then();
        return;
    }
    const auto discard = [this, then] {
        document_.markSaved(document_.path());
        recovery_.updateNow();
        then();
    };
    ask(window_, tr("Unsaved changes"),
        tr("“%1” has changes that are not saved.")
            .arg(titleOf(document_.scene(), document_.path())),
        {{tr("Save"), "saveChanges", [this, then] { save(then); }},
         {tr("Discard"), "discardChanges", discard},
         {tr("Cancel"), "cancel"}});
}

void SceneFiles::offerRecovery() {
    offerOrphan(window_, UnsavedScene::suffix, [this](const QString& copy) {
        const UnsavedScene work = UnsavedScene::read(copy);
        return std::pair(titleOf(work.scene, work.path), std::function<void()>([=, this] {
                             secureWork([=, this] { recover(copy, work); });
                         }));
    });
}

void SceneFiles::recover(const QString& copy, const UnsavedScene& work) {
    emit recovered(work.scene, work.path);
    digest_ = work.digest;
    document_.markUnsaved();
    if (recovery_.updateNow()) { // The old copy goes only once there is a new one.
        QFile::remove(copy);
    }
}

QStringList SceneFiles::recent() {
    return userSettings().value("recent").toStringList();
}

void SceneFiles::remember(const QString& path) {
    const QString whole = QFileInfo(path).absoluteFilePath();
    QStringList files = recent();
    files.removeAll(whole);
    files.prepend(whole);
    userSettings().setValue("recent", files.mid(0, mostRecent));
}

} // namespace impulselab
