#pragma once

#include <QImage>

#include <functional>

class QPainter;

namespace impulselab {

using FigurePainter = std::function<void(QPainter&, QSize)>;

/// With two pixels to each of `size`, so that it is sharp on a slide.
QImage imageOf(const FigurePainter& figure, QSize size);

QByteArray pngOf(const QImage& image);
QByteArray svgOf(const FigurePainter& figure, QSize size);
QByteArray pdfOf(const FigurePainter& figure, QSize size);

/// Throws std::runtime_error with the cause, and then leaves any existing file as it was.
void saveFile(const QString& path, const QByteArray& contents);

} // namespace impulselab
