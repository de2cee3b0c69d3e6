#pragma once

#include <QImage>

#include <functional>

class QPainter;

namespace impulselab {

using FigurePainter = std::function<void(QPainter&, QSize)>;

/// With `density` pixels to each of `size`. Two are sharp on a slide.
QImage imageOf(const FigurePainter& figure, QSize size, int density = 2);

QByteArray pngOf(const QImage& image);

/// The suffix is "png", "svg" or "pdf".
QByteArray fileOf(const FigurePainter& figure, QSize size, const QString& suffix, int density = 2);

/// Throws std::runtime_error with the cause, and then leaves any existing file as it was.
void saveFile(const QString& path, const QByteArray& contents);

} // namespace impulselab
