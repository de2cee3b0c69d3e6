#include "gui/widgets/files.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSaveFile>
#include <QSvgGenerator>

namespace impulselab {
namespace {

void paintOn(QPaintDevice& device, const FigurePainter& figure, QSize size) {
    QPainter painter(&device);
    figure(painter, size);
}

QByteArray svgOf(const FigurePainter& figure, QSize size) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setTitle("Impulse Lab");
    svg.setDescription(" ");
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    paintOn(svg, figure, size);

    // Qt writes no clipping, and a drawing program shows what lies beyond the page.
    const QString clipped = QString("<clipPath id='page'><rect width='%1' height='%2'/></clipPath>"
                                    "</defs><g clip-path='url(#page)'>")
                                .arg(size.width())
                                .arg(size.height());
    return QByteArray(buffer.data())
        .replace("</defs>", clipped.toUtf8())
        .replace("</svg>", "</g></svg>");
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

} // namespace

QImage imageOf(const FigurePainter& figure, QSize size, int density) {
    QImage image(density * size, QImage::Format_RGB32);
    image.setDevicePixelRatio(density);
    paintOn(image, figure, size);
    return image;
}

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray fileOf(const FigurePainter& figure, QSize size, const QString& suffix, int density) {
    if (suffix == "png") {
        return pngOf(imageOf(figure, size, density));
    }
    return suffix == "svg" ? svgOf(figure, size) : pdfOf(figure, size);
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
