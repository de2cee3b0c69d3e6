#include "gui/export/web/clip.h"

#include "gui/export/web/prose_html.h"
#include "gui/widgets/files.h"

#include <QJsonObject>

namespace impulselab {
namespace {

constexpr qsizetype mostColoursInPng = 256;

int nearestColour(const QList<QRgb>& colours, QRgb colour) {
    const auto distance = [colour](QRgb other) {
        return std::abs(qRed(other) - qRed(colour)) + std::abs(qGreen(other) - qGreen(colour)) +
               std::abs(qBlue(other) - qBlue(colour)) +
               4 * std::abs(qAlpha(other) - qAlpha(colour));
    };
    return static_cast<int>(std::ranges::min_element(colours, {}, distance) - colours.begin());
}

std::span<const QRgb> pixelsInRow(const QImage& image, int y) {
    return {reinterpret_cast<const QRgb*>(image.constScanLine(y)),
            static_cast<std::size_t>(image.width())};
}

} // namespace

/// The commonest colours are kept exactly. The rest are on smoothed edges, and take the nearest.
QString smallPngOf(const QImage& image) {
    const QImage full = image.convertToFormat(QImage::Format_ARGB32);
    QHash<QRgb, int> counts;
    for (int y = 0; y < full.height(); ++y) {
        const std::span<const QRgb> row = pixelsInRow(full, y);
        for (auto run = row.begin(); run != row.end();) {
            const auto end =
                std::find_if(run, row.end(), [&](QRgb other) { return other != *run; });
            counts[*run] += static_cast<int>(end - run);
            run = end;
        }
    }
    QList<QRgb> colours = counts.keys();
    std::ranges::sort(colours, std::greater(),
                      [&](QRgb each) { return std::pair(counts[each], each); });
    colours = colours.mid(0, mostColoursInPng);
    QHash<QRgb, int> places = counts;
    for (auto each = places.begin(); each != places.end(); ++each) {
        *each = nearestColour(colours, each.key());
    }

    QImage indexed(full.size(), QImage::Format_Indexed8);
    indexed.setColorTable(colours);
    for (int y = 0; y < full.height(); ++y) {
        const std::span<const QRgb> row = pixelsInRow(full, y);
        uchar* out = indexed.scanLine(y);
        for (std::size_t x = 0; x < row.size(); ++x) {
            out[x] = x > 0 && row[x] == row[x - 1] ? out[x - 1]
                                                   : static_cast<uchar>(places.value(row[x]));
        }
    }
    return dataUrlOf(pngOf(indexed), "png");
}

void Clip::add(const QImage& frame, const QString& caption) {
    const QImage now = frame.convertToFormat(QImage::Format_ARGB32);
    QImage changes = now.copy();
    QRect changed = last_.isNull() ? now.rect() : QRect();
    for (int y = 0; y < last_.height(); ++y) {
        const std::span<const QRgb> before = pixelsInRow(last_, y);
        auto* row = reinterpret_cast<QRgb*>(changes.scanLine(y));
        for (int x = 0; x < last_.width(); ++x) {
            if (row[x] == before[x]) {
                row[x] = 0;
            } else {
                changed |= QRect(x, y, 1, 1);
            }
        }
    }
    last_ = now;
    const QString picture = changed.isEmpty() ? QString() : smallPngOf(changes.copy(changed));
    frames_.append(QJsonObject{
        {"x", changed.x()}, {"y", changed.y()}, {"picture", picture}, {"caption", caption}});
    bytes_ += picture.size() + caption.size() + 50;
}

} // namespace impulselab
