#include "gui/text/picture_object.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>

namespace impulselab {
namespace {

constexpr int pictureType = QTextFormat::UserObject + 2;
constexpr int imageProperty = QTextFormat::UserProperty + 3;
constexpr int tallestInLetters = 13;

QImage imageIn(const QTextFormat& format) {
    return format.property(imageProperty).value<QImage>();
}

} // namespace

PictureObject::PictureObject(QTextDocument& document) : QObject(&document) {
    document.documentLayout()->registerHandler(pictureType, this);
}

void PictureObject::insert(QTextCursor& cursor, const QImage& image) {
    QTextCharFormat format;
    format.setObjectType(pictureType);
    format.setProperty(imageProperty, image);
    cursor.insertText(QChar(QChar::ObjectReplacementCharacter), format);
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
