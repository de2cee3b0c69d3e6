#pragma once

#include <QImage>

#include <functional>

class QPainter;
class QTextDocument;

namespace impulselab {

using FigurePainter = std::function<void(QPainter&, QSize)>;

/// With two pixels to each of `size`, so that it is sharp on a slide.
QImage imageOf(const FigurePainter& figure, QSize size);

QByteArray pngOf(const QImage& image);
QByteArray svgOf(const FigurePainter& figure, QSize size);
QByteArray pdfOf(const FigurePainter& figure, QSize size);

/// The room for text on a sheet of paper, in the pixels that a document is laid out in.
inline constexpr QSize sheetText{680, 980};

/// On numbered sheets of A4.
QByteArray pdfOf(QTextDocument& document);

/// Throws std::runtime_error with the cause, and then leaves any existing file as it was.
void saveFile(const QString& path, const QByteArray& contents);

} // namespace impulselab
