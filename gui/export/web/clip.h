#pragma once

#include <QImage>
#include <QJsonArray>

namespace impulselab {

/// Frames for the web page. Each holds only the pixels that differ from the one before, since most
/// of a scene keeps still.
class Clip {
public:
    void add(const QImage& frame, const QString& caption);

    const QJsonArray& frames() const { return frames_; }
    qsizetype bytes() const { return bytes_; }

private:
    QImage last_;
    QJsonArray frames_;
    qsizetype bytes_ = 0;
};

/// With at most 256 colours, which makes a drawing a third of the size.
QString smallPngOf(const QImage& image);

} // namespace impulselab
