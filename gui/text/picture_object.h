#pragma once

#include <QImage>
#include <QTextCursor>
#include <QTextObjectInterface>

namespace impulselab {

/// Lets a text document hold pictures that shrink to its width.
class PictureObject : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    explicit PictureObject(QTextDocument& document);

    /// Replaces the cursor's selection.
    static void insert(QTextCursor& cursor, const QImage& image);

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& area, QTextDocument* document, int position,
                    const QTextFormat& format) override;
};

} // namespace impulselab
