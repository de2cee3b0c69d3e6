#include "lessons/files/file_kind.h"

#include "engine/measurement/other_files.h"
#include "engine/measurement/zip_file.h"
#include "engine/scene/limits.h"
#include "engine/scene/scene.h"
#include "engine/scene/text_encoding.h"
#include "lessons/text/markdown.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace impulselab {
namespace {

/// No lesson and no playlist is larger.
constexpr qint64 mostBytesToTell = qint64{256} * 1024;

QString startOf(const QString& path) {
    try {
        return QString::fromStdString(decodeReplacingInvalid(readBytes(path, mostBytesToTell - 1)));
    } catch (const SceneError&) {
        return {};
    }
}

/// The table reader takes zips and workbooks, and it explains files such as videos.
bool isForTableReader(const QString& path) {
    try {
        const std::string start = readBytes(path, 512);
        return isZip(start) || !adviceForOtherFile(start).empty();
    } catch (const SceneError&) {
        return false;
    }
}

/// Lab programs export zips too.
bool isBundle(const QString& path) {
    try {
        if (!isZip(readBytes(path, 4))) {
            return false;
        }
        const std::string bytes = readBytes(path, 4 * limits::fileBytes);
        return std::ranges::any_of(ZipReader(bytes).names(), [](const std::string& name) {
            return name.ends_with(bundleManifest) || name.ends_with("lesson.md");
        });
    } catch (const std::runtime_error&) {
        return false;
    }
}

bool opensLab(const QString& line) {
    return fenceOf(line).value_or(Fence()).info == "lab";
}

} // namespace

QByteArray readByteArray(const QString& path, qint64 most) {
    if (const QFileInfo info(path); info.exists() && !info.isFile()) {
        throw SceneError("cannot open the file: it is a folder or a device");
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw SceneError("cannot open the file: " + file.errorString().toStdString());
    }
    return file.read(most + 1);
}

std::string readBytes(const QString& path, qint64 most) {
    return readByteArray(path, most).toStdString();
}

FileKind kindOfFile(const QString& path) {
    if (path.endsWith(".impulselab", Qt::CaseInsensitive) || isBundle(path)) {
        return FileKind::BundleFile;
    }
    if (isForTableReader(path)) {
        return FileKind::TableFile;
    }
    const QString text = startOf(path);
    const auto has = [&](const char* pattern) {
        return text.contains(
            QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
    };
    if (has(R"(\A\s*---)")) {
        return FileKind::LessonFile;
    }
    if (has(R"("format"\s*:\s*"impulselab-playlist")")) {
        return FileKind::PlaylistFile;
    }
    if (has(R"(\A\s*[{/][\s\S]*"bodies"\s*:)")) {
        return FileKind::SceneFile;
    }
    if (path.endsWith(".md", Qt::CaseInsensitive) ||
        std::ranges::any_of(text.split('\n'), opensLab)) {
        return FileKind::LessonFile;
    }
    const QStringList tableSuffixes{"csv", "tsv", "dat", "zip", "xls", "xlsx", "ods", "numbers"};
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (tableSuffixes.contains(suffix) || has(R"(\A[^{]*?\n[-" ]*\d[^{]*\z)") ||
        (suffix == "txt" && !has(R"(\A\s*[{/])"))) {
        return FileKind::TableFile;
    }
    return path.endsWith(".playlist", Qt::CaseInsensitive) ? FileKind::PlaylistFile
                                                           : FileKind::SceneFile;
}

} // namespace impulselab
