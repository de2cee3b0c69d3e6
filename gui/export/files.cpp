#include "gui/export/files.h"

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

void saveFile(const QString& path, const QByteArray& contents) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size() ||
        !file.commit()) {
        throw std::runtime_error(
            QString("cannot write %1: %2").arg(path, file.errorString()).toStdString());
    }
}

} // namespace impulselab
