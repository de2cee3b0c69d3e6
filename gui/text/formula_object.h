#pragma once

#include "lessons/text/tex.h"

#include <QObject>
#include <QPainter>
#include <QRectF>
#include <QSizeF>
#include <QString>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFormat>
#include <QTextObjectInterface>

namespace impulselab {

/// Lets a text document hold formulas, which stay sharp at any size and in print.
class FormulaObject : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    /// Makes the document able to show them.
    explicit FormulaObject(QTextDocument& document);

    /// Replaces the cursor's selection.
    static void insert(QTextCursor& cursor, const QString& tex, bool standsAlone);

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& area, QTextDocument* document, int position,
                    const QTextFormat& format) override;
};

} // namespace impulselab
