#include "gui/text/picture_object.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QImageReader>
#include <QPainter>

namespace impulselab {
namespace {

constexpr int pictureType = QTextFormat::UserObject + 2;
constexpr int imageProperty = QTextFormat::UserProperty + 3;
constexpr int wordsProperty = QTextFormat::UserProperty + 4;
constexpr int tallestInLetters = 13;

QByteArray encodedAs(const QImage& image, const char* format, int quality) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    image.save(&buffer, format, quality);
    return buffer.data();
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
    return std::max(image.width(), image.height()) > longestSide
               ? image.scaled(longestSide, longestSide, Qt::KeepAspectRatio,
                              Qt::SmoothTransformation)
               : image;
}

std::pair<QByteArray, QString> encodePicture(const QImage& image) {
    QImage onWhite(image.size(), QImage::Format_RGB32);
    onWhite.fill(Qt::white);
    QPainter(&onWhite).drawImage(0, 0, image);
    const QByteArray png = encodedAs(image, "png", -1);
    const QByteArray jpeg = encodedAs(onWhite, "jpeg", 85);
    return jpeg.isEmpty() || png.size() < 2 * jpeg.size() ? std::pair(png, QString("png"))
                                                          : std::pair(jpeg, QString("jpeg"));
}

PictureObject::PictureObject(QTextDocument& document) : QObject(&document) {
    document.documentLayout()->registerHandler(pictureType, this);
}

void PictureObject::insert(QTextCursor& cursor, const QImage& image, const QString& words) {
    QTextCharFormat format;
    format.setObjectType(pictureType);
    format.setProperty(imageProperty, image);
    format.setProperty(wordsProperty, words);
    cursor.insertText(QChar(QChar::ObjectReplacementCharacter), format);
}

QImage PictureObject::imageIn(const QTextFormat& format) {
    return format.property(imageProperty).value<QImage>();
}

QString PictureObject::wordsIn(const QTextFormat& format) {
    return format.stringProperty(wordsProperty);
}

QSizeF PictureObject::intrinsicSize(QTextDocument* document, int /*position*/,
                                    const QTextFormat& format) {
    const QSizeF own = imageIn(format).size();
    const QSizeF room(document->textWidth() > 0 ? document->textWidth() - 2 : own.width(),
                      tallestInLetters * document->defaultFont().pixelSize());
    return own.scaled(room.boundedTo(own), Qt::KeepAspectRatio);
}

void PictureObject::drawObject(QPainter* painter, const QRectF& area, QTextDocument* /*document*/,
                               int /*position*/, const QTextFormat& format) {
    painter->save();
    painter->setRenderHint(QPainter::SmoothPixmapTransform);
    painter->drawImage(area, imageIn(format));
    painter->restore();
}

} // namespace impulselab
