#pragma once

#include <QImage>
#include <QTextCursor>
#include <QTextObjectInterface>

namespace impulselab {

/// Upright, and no larger than a page needs. It is null if the bytes are no picture.
QImage decodePicture(const QByteArray& bytes, int longestSide = 1600);

/// As PNG, or as JPEG where that is far smaller. The second is the suffix.
std::pair<QByteArray, QString> encodePicture(const QImage& image);

/// Lets a text document hold pictures that shrink to its width.
class PictureObject : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    explicit PictureObject(QTextDocument& document);

    /// Replaces the cursor's selection. `words` say what it shows.
    static void insert(QTextCursor& cursor, const QImage& image, const QString& words);

    /// Null where the format is not a picture's.
    static QImage imageIn(const QTextFormat& format);
    static QString wordsIn(const QTextFormat& format);

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& area, QTextDocument* document, int position,
                    const QTextFormat& format) override;
};

} // namespace impulselab
