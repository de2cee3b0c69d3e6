#include "tests/support/made_up_films/sensor.h"

#include <algorithm>

namespace impulselab::test::made_up {
namespace {

constexpr int noiseOffsets = 1 << 17;

char videoLevel(int sixteenBits) {
    return static_cast<char>(std::clamp(sixteenBits >> 8, 16, 240));
}

} // namespace

Sensor::Sensor(const MadeUpFilm& film)
    : film_(film), chance_(film.seed, Purpose::Sensor), exposureDrift_(chance_, 0.08, 0.5),
      adjustmentTime_(chance_.between(0.1, 0.8) * film.seconds),
      adjustment_(chance_.oneOf({-1.0, 1.0})) {
    const int width = film.size.width();
    const int pixels = width * film.size.height();
    frame_.resize(pixels * 3 / 2);
    noise_.resize(pixels + noiseOffsets + width + 1);
    for (std::int16_t& value : noise_) {
        value = static_cast<std::int16_t>(chance_.within(256 * film.noise * std::sqrt(0.75)));
    }
    // A phone's noise is in grains that are larger than a pixel.
    for (int i = 0; i < pixels + noiseOffsets; ++i) {
        noise_[i] = static_cast<std::int16_t>(noise_[i] + noise_[i + 1] + noise_[i + width] +
                                              noise_[i + width + 1]);
    }
}

const QByteArray& Sensor::capture(const QImage& picture, double time) {
    const std::ptrdiff_t width = picture.width();
    const int height = picture.height();
    const double adjusted = smoothStep((time - adjustmentTime_) / 0.3) - 0.5;
    const double exposure =
        1 + film_.exposureChange * (0.35 * exposureDrift_.at(time) + adjustment_ * adjusted);
    const std::int16_t* noise = noise_.data() + chance_.below(noiseOffsets);
    const std::int16_t* colourNoise = noise_.data() + chance_.below(noiseOffsets);
    char* luma = frame_.data();
    char* blue = luma + width * height;
    char* red = blue + width * height / 4;
    for (int y = 0; y < height; ++y) {
        // The rows are read one after another, so flicker shows as moving bands.
        const double rowTime = time + 0.012 * y / height;
        const auto gain = static_cast<int>(
            1024 * exposure * (1 + film_.flicker * std::sin(fullTurn * 100 * rowTime)));
        const auto* row = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
        // The weights are those of BT.709.
        for (int x = 0; x < width; ++x) {
            const int level = 47 * qRed(row[x]) + 157 * qGreen(row[x]) + 16 * qBlue(row[x]);
            *luma++ = videoLevel((level * gain >> 10) + 16 * 256 + 128 + *noise++);
        }
        for (int x = 0; y % 2 == 1 && x < width; x += 2) {
            const QRgb* above = row - width;
            const auto sum = [&](QRgb mask) {
                return (row[x] & mask) + (row[x + 1] & mask) + (above[x] & mask) +
                       (above[x + 1] & mask);
            };
            const QRgb redAndBlue = sum(0xff00ff);
            const auto r = static_cast<int>(redAndBlue >> 16);
            const auto g = static_cast<int>(sum(0xff00) >> 8);
            const auto b = static_cast<int>(redAndBlue & 0xffff);
            constexpr int grey = 128 * 256 + 128;
            *blue++ = videoLevel(((112 * b - 26 * r - 86 * g) * gain >> 12) + grey +
                                 colourNoise[y / 2 * width + x / 2] / 2);
            *red++ = videoLevel(((112 * r - 102 * g - 10 * b) * gain >> 12) + grey +
                                colourNoise[y / 2 * width + (width + x) / 2] / 2);
        }
    }
    return frame_;
}

} // namespace impulselab::test::made_up
