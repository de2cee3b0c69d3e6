#pragma once

#include <QBuffer>
#include <QByteArray>
#include <QPainter>
#include <QPdfWriter>
#include <QSize>
#include <QTextDocument>

namespace impulselab {

/// A PDF of numbered sheets of A4. The painter's origin is the corner of the room for text.
class Sheets {
public:
    /// In the pixels that a document is laid out in.
    static constexpr QSize room{680, 980};

    /// `xmp` is the file's metadata, if it has any of its own.
    explicit Sheets(const QByteArray& xmp = {});

    QPainter& painter() { return painter_; }
    void turn();
    QByteArray finish();

private:
    void number();

    QBuffer buffer_;
    QPdfWriter pdf_;
    QPainter painter_;
    int count_ = 1;
};

QByteArray pdfOf(QTextDocument& document, const QByteArray& xmp);

} // namespace impulselab
