#include "gui/text/picture_files.h"

#include "engine/scene/scene_file.h"
#include "engine/scene/spelling.h"

#include <QBuffer>
#include <QCache>
#include <QColorSpace>
#include <QImageReader>
#include <QPainter>
#include <mutex>
#include <nlohmann/json.hpp>

namespace impulselab {
namespace {

QByteArray encodedAs(const QImage& image, const char* format, int quality) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    image.save(&buffer, format, quality);
    return buffer.data();
}

QByteArray jpegOf(const QImage& image) {
    QImage onWhite(image.size(), QImage::Format_RGB32);
    onWhite.fill(Qt::white);
    QPainter(&onWhite).drawImage(0, 0, image);
    return encodedAs(onWhite, "jpeg", 85);
}

/// A QImage carries its file's comments along, and writes them out again.
QImage pixelsOf(QImage image) {
    image.convertTo(image.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    image.convertToColorSpace(QColorSpace::SRgb);
    return QImage(image.constBits(), image.width(), image.height(), image.bytesPerLine(),
                  image.format())
        .copy();
}

class DecodedPictures {
public:
    QImage imageOf(const QByteArray& bytes) {
        std::unique_lock lock(mutex_);
        if (const QImage* known = images_.object(bytes)) {
            return *known;
        }
        lock.unlock();
        QImage image = decodePicture(bytes);
        lock.lock();
        images_.insert(bytes, new QImage(image), bytes.size() + image.sizeInBytes());
        return image;
    }

private:
    static constexpr qsizetype mostBytes = qsizetype{96} * 1024 * 1024;

    std::mutex mutex_;
    QCache<QByteArray, QImage> images_{mostBytes};
};

/// Any file but a scene that names a film stays as it is.
QByteArray withoutFilm(const QByteArray& bytes) {
    try {
        Scene scene = parseScene(bytes.toStdString(), "");
        nlohmann::json shown = nlohmann::json::parse(scene.presentation, nullptr, false);
        if (!shown.is_object() ||
            std::erase_if(shown.get_ref<nlohmann::json::object_t&>(), [](const auto& member) {
                return equalIgnoringCase(member.first, "film");
            }) == 0) {
            return bytes;
        }
        scene.presentation = shown.dump();
        return QByteArray::fromStdString(writeScene(scene));
    } catch (const SceneError&) {
        return bytes;
    }
}

} // namespace

QImage decodePicture(const QByteArray& bytes, int longestSide) {
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    // Other formats, such as SVG, can name files of their own.
    if (!QByteArrayList{"png", "jpeg", "gif"}.contains(reader.format())) {
        return {};
    }
    const QImage image = reader.read();
    return pixelsOf(
        std::max(image.width(), image.height()) > longestSide
            ? image.scaled(longestSide, longestSide, Qt::KeepAspectRatio, Qt::SmoothTransformation)
            : image);
}

Images imagesOf(const Pictures& pictures) {
    static DecodedPictures decoded;
    Images images;
    for (const auto& [name, bytes] : pictures.asKeyValueRange()) {
        images[name] = decoded.imageOf(bytes);
    }
    return images;
}

std::pair<QByteArray, QString> encodePicture(const QImage& image) {
    const QByteArray png = encodedAs(image, "png", -1);
    const QByteArray jpeg = jpegOf(image);
    return jpeg.isEmpty() || png.size() < 2 * jpeg.size() ? std::pair(png, QString("png"))
                                                          : std::pair(jpeg, QString("jpeg"));
}

QByteArray bundleToHandOut(Bundle bundle) {
    static const QRegularExpression picture(R"(\.(png|gif|(jpe?g))$)",
                                            QRegularExpression::CaseInsensitiveOption);
    for (const QString& name : bundle.files.keys()) {
        if (const QRegularExpressionMatch match = picture.match(name); match.hasMatch()) {
            if (const QImage image = decodePicture(bundle.files.take(name)); !image.isNull()) {
                bundle.files[name] =
                    match.hasCaptured(2) ? jpegOf(image) : encodedAs(image, "png", -1);
            }
        } else {
            bundle.files[name] = withoutFilm(bundle.files[name]);
        }
    }
    return writeBundle(bundle);
}

} // namespace impulselab
