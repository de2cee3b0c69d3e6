#pragma once

#include <QImage>

struct GifFileType;

namespace impulselab {

/// Builds an animated GIF that loops. Only this class knows that giflib encodes it.
class GifWriter {
public:
    explicit GifWriter(QSize size);
    ~GifWriter();
    Q_DISABLE_COPY_MOVE(GifWriter)

    /// The frame must have the writer's size. Throws std::runtime_error.
    void add(const QImage& frame, int hundredthsOfASecond);

    /// The whole file. No frame can be added after this.
    QByteArray finish();

private:
    void check(int outcome) const;

    QByteArray bytes_;
    GifFileType* gif_ = nullptr;
    QImage previous_;
};

} // namespace impulselab
