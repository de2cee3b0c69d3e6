#include "gui/export/gif_writer.h"

#include <QHash>
#include <QRgb>
#include <QSet>
#include <algorithm>
#include <array>
#include <cstring>
#include <gif_lib.h>
#include <limits>
#include <span>
#include <stdexcept>
#include <utility>

namespace impulselab {
namespace {

constexpr int paletteSize = 256;

int append(GifFileType* gif, const GifByteType* data, int size) {
    static_cast<QByteArray*>(gif->UserData)->append(reinterpret_cast<const char*>(data), size);
    return size;
}

std::span<const QRgb> rowOf(const QImage& image, int y) {
    return {reinterpret_cast<const QRgb*>(image.constScanLine(y)),
            static_cast<std::size_t>(image.width())};
}

/// At least one pixel, since every frame needs a picture to carry its delay.
QRect changedArea(const QImage& before, const QImage& after) {
    if (before.isNull()) {
        return after.rect();
    }
    QRect area;
    for (int y = 0; y < after.height(); ++y) {
        const std::span old = rowOf(before, y);
        const std::span row = rowOf(after, y);
        if (const auto left = std::ranges::mismatch(row, old).in1; left != row.end()) {
            const auto right = std::mismatch(row.rbegin(), row.rend(), old.rbegin()).first.base();
            area |=
                QRect(static_cast<int>(left - row.begin()), y, static_cast<int>(right - left), 1);
        }
    }
    return area.isEmpty() ? QRect(0, 0, 1, 1) : area;
}

/// A figure has a few flat colours and their blends. The commonest are kept exactly, as long as
/// each is unlike those before it, and Qt maps the rest to the nearest.
QImage indexed(const QImage& image) {
    QHash<QRgb, int> uses;
    for (int y = 0; y < image.height(); ++y) {
        const std::span row = rowOf(image, y);
        for (auto run = row.begin(); run != row.end();) {
            const auto end =
                std::find_if(run, row.end(), [&](QRgb colour) { return colour != *run; });
            uses[*run] += static_cast<int>(end - run);
            run = end;
        }
    }
    QList<QRgb> colours = uses.keys();
    std::ranges::sort(colours, std::greater(),
                      [&](QRgb colour) { return std::pair(uses.value(colour), colour); });
    QSet<QRgb> shades;
    colours.removeIf([&](QRgb colour) {
        const QRgb shade = colour & (shades.size() < paletteSize / 4 ? 0xFFFFFF : 0xF0F0F0);
        const bool isKnown = shades.contains(shade);
        shades.insert(shade);
        return isKnown;
    });
    return image.convertToFormat(QImage::Format_Indexed8, colours.mid(0, paletteSize));
}

} // namespace

GifWriter::GifWriter(QSize size) {
    int error = 0;
    gif_ = EGifOpen(&bytes_, append, &error);
    if (gif_ == nullptr) {
        throw std::runtime_error(GifErrorString(error));
    }
    constexpr std::string_view loopName = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    EGifSetGifVersion(gif_, true);
    check(EGifPutScreenDesc(gif_, size.width(), size.height(), 8, 0, nullptr));
    check(EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_, loopName.size(), loopName.data()));
    check(EGifPutExtensionBlock(gif_, forEver.size(), forEver.data()));
    check(EGifPutExtensionTrailer(gif_));
}

GifWriter::~GifWriter() {
    finish();
}

void GifWriter::add(const QImage& frame, int hundredthsOfASecond) {
    const QRect area = changedArea(std::exchange(previous_, frame), frame);
    QImage patch = indexed(frame.copy(area));
    std::array<GifColorType, paletteSize> colours{};
    std::ranges::transform(patch.colorTable(), colours.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)),
                            static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject palette{paletteSize, 8, false, colours.data()};

    const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, hundredthsOfASecond,
                                      NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&timing, block.data());
    check(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
    check(EGifPutImageDesc(gif_, area.x(), area.y(), area.width(), area.height(), false, &palette));
    for (int y = 0; y < patch.height(); ++y) {
        check(EGifPutLine(gif_, patch.scanLine(y), patch.width()));
    }
}

QByteArray GifWriter::finish() {
    if (gif_ != nullptr) {
        EGifCloseFile(std::exchange(gif_, nullptr), nullptr);
    }
    return bytes_;
}

void GifWriter::check(int outcome) const {
    if (outcome != GIF_OK) {
        throw std::runtime_error(GifErrorString(gif_->Error));
    }
}

} // namespace impulselab
