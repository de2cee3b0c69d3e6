#include "gui/widgets/sheets.h"

#include "gui/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QIODevice>
#include <QLocale>
#include <QPageSize>
#include <QPalette>

namespace impulselab {

Sheets::Sheets(const QByteArray& xmp) : pdf_(&buffer_) {
    buffer_.open(QIODevice::WriteOnly);
    pdf_.setDocumentXmpMetadata(xmp);
    pdf_.setResolution(96);
    pdf_.setPageSize(QPageSize(QPageSize::A4));
    pdf_.setPageMargins({});
    painter_.begin(&pdf_);
    painter_.translate(QPointF(pdf_.width() - room.width(), pdf_.height() - room.height()) / 2);
}

void Sheets::number() {
    painter_.setPen(Qt::black);
    painter_.setFont(theme::textFont(12));
    painter_.drawText(QRect(0, room.height(), room.width(), 60), Qt::AlignCenter,
                      QLocale().toString(count_++));
}

void Sheets::turn() {
    number();
    pdf_.newPage();
}

QByteArray Sheets::finish() {
    number();
    painter_.end();
    return buffer_.data();
}

QByteArray pdfOf(QTextDocument& document, const QByteArray& xmp) {
    document.setUseDesignMetrics(true);
    document.setPageSize(Sheets::room);
    Sheets sheets(xmp);
    QPainter& painter = sheets.painter();
    for (int sheet = 0; sheet < document.pageCount(); ++sheet) {
        if (sheet > 0) {
            sheets.turn();
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = QRect({0, sheet * Sheets::room.height()}, Sheets::room);
        context.palette.setColor(QPalette::Text, Qt::black);
        painter.save();
        painter.translate(-context.clip.topLeft());
        painter.setClipRect(context.clip);
        document.documentLayout()->draw(&painter, context);
        painter.restore();
    }
    return sheets.finish();
}

} // namespace impulselab
