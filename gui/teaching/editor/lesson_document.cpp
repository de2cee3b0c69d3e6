#include "gui/teaching/editor/lesson_document.h"

#include "gui/widgets/files.h"
#include "lessons/files/file_kind.h"
#include "lessons/sharing/bundle.h"

#include <QDir>

namespace impulselab {
namespace {

constexpr int mostLessonUndos = 500;
constexpr int pauseInTyping = 1500;

/// In a recovery copy, it holds the path of the lesson's own file.
constexpr auto originFile = "saved-as.txt";

QString markdownOnDisk(const QString& path) {
    try {
        return LessonDraft::load(path).source.markdown();
    } catch (const std::runtime_error&) {
        return {};
    }
}

} // namespace

LessonDocument::LessonDocument()
    : recovery_(bundleSuffix, [this]() -> std::optional<QByteArray> {
          if (!hasUnsavedWork()) {
              return std::nullopt;
          }
          Bundle copy{"lesson.md", draft().files};
          copy.files[copy.opens] = source().markdown().toUtf8();
          copy.files[originFile] = draft().path.toUtf8();
          return writeBundle(copy);
      }) {}

LessonDraft LessonDocument::readRecoveryCopy(const QString& copy) {
    Bundle bundle = loadBundle(copy);
    const QString markdown = QString::fromUtf8(bundle.files.take(bundle.opens));
    const QString path = QString::fromUtf8(bundle.files.take(originFile));
    return {LessonSource(markdown), bundle.files, path};
}

void LessonDocument::turnTo(int page) {
    now_.page = std::max(page, 0);
    announce();
}

void LessonDocument::open(const LessonDraft& draft) {
    isOpen_ = true;
    now_ = {draft};
    past_ = future_ = {};
    saved_ = draft.path.isEmpty() ? QString() : markdownOnDisk(draft.path);
    announce();
}

void LessonDocument::close() {
    open({});
    isOpen_ = false;
    recovery_.updateNow();
}

void LessonDocument::type(const QObject* box, const std::function<void(LessonDraft&)>& change) {
    const State before = now_;
    change(now_.draft);
    if (source().markdown() == before.draft.source.markdown()) {
        return;
    }
    if (std::exchange(lastBox_, box) != box || sinceTyping_.hasExpired(pauseInTyping)) {
        keep(before);
    }
    sinceTyping_.start();
    recovery_.update();
    emit changed();
}

void LessonDocument::edit(const std::function<int(LessonDraft&)>& change) {
    State after = now_;
    after.page = std::max(0, change(after.draft));
    keep(std::exchange(now_, after));
    announce();
}

void LessonDocument::keep(const State& before) {
    past_.append(before);
    past_ = past_.last(std::min<qsizetype>(past_.size(), mostLessonUndos));
    future_.clear();
}

void LessonDocument::travel(QList<State>& from, QList<State>& to) {
    if (!from.isEmpty()) {
        from.back().draft.path = draft().path;
        to.append(std::exchange(now_, from.takeLast()));
        announce();
    }
}

void LessonDocument::announce() {
    lastBox_ = nullptr;
    recovery_.update();
    emit replaced();
    emit changed();
}

bool LessonDocument::isOutdated() const {
    return QFileInfo::exists(draft().path) && markdownOnDisk(draft().path) != saved_;
}

void LessonDocument::saveTo(const QString& path) {
    const QDir folder = QFileInfo(path).absoluteDir();
    std::map<QString, QByteArray> files = draft().filesInUse().toStdMap();
    std::erase_if(files, [&](const auto& file) {
        const auto& [name, bytes] = file;
        if (folder.exists(name) &&
            readBytes(folder.filePath(name), bytes.size()) != bytes.toStdString()) {
            throw std::runtime_error(
                tr("that folder has another file named “%1”; choose a folder for this lesson alone")
                    .arg(name)
                    .toStdString());
        }
        return folder.exists(name);
    });
    folder.mkpath(".");
    for (const auto& [name, bytes] : files) {
        folder.mkpath(QFileInfo(name).path());
        saveFile(folder.filePath(name), bytes);
        now_.draft.files.remove(name); // From now on the file counts, whoever changes it.
    }
    saveFile(path, source().markdown().toUtf8());
    now_.draft.path = QFileInfo(path).absoluteFilePath();
    saved_ = source().markdown();
    recovery_.updateNow();
    emit changed();
}

} // namespace impulselab
