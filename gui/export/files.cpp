#include "gui/export/files.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSaveFile>
#include <QSvgGenerator>
#include <QTextDocument>

namespace impulselab {
namespace {

void paintOn(QPaintDevice& device, const FigurePainter& figure, QSize size) {
    QPainter painter(&device);
    figure(painter, size);
}

} // namespace

QImage imageOf(const FigurePainter& figure, QSize size) {
    QImage image(2 * size, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    paintOn(image, figure, size);
    return image;
}

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray svgOf(const FigurePainter& figure, QSize size) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    paintOn(svg, figure, size);
    return buffer.data();
}

QByteArray pdfOf(const FigurePainter& figure, QSize size) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setResolution(72);
    pdf.setPageSize(QPageSize(size, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paintOn(pdf, figure, size);
    return buffer.data();
}

QByteArray pdfOf(QTextDocument& document) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setResolution(96);
    pdf.setPageSize(QPageSize(QPageSize::A4));
    pdf.setPageMargins({});
    document.setUseDesignMetrics(true);
    document.setPageSize(sheetText);

    QPainter painter(&pdf);
    const QPoint corner((pdf.width() - sheetText.width()) / 2,
                        (pdf.height() - sheetText.height()) / 2);
    for (int sheet = 0; sheet < document.pageCount(); ++sheet) {
        if (sheet > 0) {
            pdf.newPage();
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = QRect({0, sheet * sheetText.height()}, sheetText);
        context.palette.setColor(QPalette::Text, Qt::black);
        painter.save();
        painter.translate(corner - context.clip.topLeft());
        painter.setClipRect(context.clip);
        document.documentLayout()->draw(&painter, context);
        painter.restore();
        painter.setFont(document.defaultFont());
        painter.drawText(QRect(0, pdf.height() - corner.y(), pdf.width(), corner.y()),
                         Qt::AlignCenter, QLocale().toString(sheet + 1));
    }
    painter.end();
    return buffer.data();
}

void saveFile(const QString& path, const QByteArray& contents) {
    // Unbuffered, since before Qt 6.8 commit() overlooks a failure to write out a buffer.
    QSaveFile file(path);
    bool isWell = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);

    // A write that fills the disk stops short with no error. Only the next one names the cause.
    for (qint64 done = 0; isWell && done < contents.size();) {
        const qint64 written = file.write(contents.constData() + done, contents.size() - done);
        isWell = written > 0;
        done += written;
    }
    if (!isWell || !file.commit()) {
        throw std::runtime_error(
            QString("cannot write %1: %2").arg(path, file.errorString()).toStdString());
    }
}

} // namespace impulselab
