#include "video/vision/planes.h"

#include <algorithm>

namespace impulselab {
namespace {

std::span<const QRgb> rowOf(const QImage& picture, Eigen::Index y) {
    return {reinterpret_cast<const QRgb*>(picture.constScanLine(static_cast<int>(y))),
            static_cast<std::size_t>(picture.width())};
}

/// In the weights of JPEG, as 256ths.
int brightnessOf(int red, int green, int blue) {
    return (77 * red + 150 * green + 29 * blue + 128) >> 8;
}

std::uint8_t asByte(int value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
}

/// Within a block this small, the movement is as good as a shift.
constexpr Eigen::Index blockWidth = 32;
constexpr Eigen::Index blockHeight = 8;

void warpBlock(const BytePlane& plane, Vec2 shift, float gain, Eigen::Index left, Eigen::Index top,
               BytePlane& result) {
    const auto dx = static_cast<Eigen::Index>(std::floor(shift.x));
    const auto dy = static_cast<Eigen::Index>(std::floor(shift.y));
    const auto right = static_cast<float>(shift.x - std::floor(shift.x));
    const auto down = static_cast<float>(shift.y - std::floor(shift.y));
    const std::array weights{gain * (1 - right) * (1 - down), gain * right * (1 - down),
                             gain * (1 - right) * down, gain * right * down};
    const Eigen::Index first = std::max(left, -dx);
    const Eigen::Index end = std::min({left + blockWidth, plane.cols(), plane.cols() - 1 - dx});
    const Eigen::Index bottom = std::min({top + blockHeight, plane.rows(), plane.rows() - 1 - dy});
    for (Eigen::Index y = std::max(top, -dy); y < bottom && first < end; ++y) {
        const std::uint8_t* above = &plane(y + dy, first + dx);
        const std::uint8_t* below = above + plane.cols();
        std::uint8_t* out = &result(y, first);
        for (Eigen::Index x = 0; x < end - first; ++x) {
            const float value = weights[0] * above[x] + weights[1] * above[x + 1] +
                                weights[2] * below[x] + weights[3] * below[x + 1];
            out[x] = static_cast<std::uint8_t>(std::min(value + 0.5F, 255.0F));
        }
    }
}

} // namespace

BytePlane brightnessOf(const QImage& picture) {
    const QImage rgb = picture.convertToFormat(QImage::Format_RGB32);
    BytePlane brightness(rgb.height(), rgb.width());
    for (Eigen::Index y = 0; y < brightness.rows(); ++y) {
        std::ranges::transform(rowOf(rgb, y), &brightness(y, 0), [](QRgb pixel) {
            return static_cast<std::uint8_t>(
                brightnessOf(qRed(pixel), qGreen(pixel), qBlue(pixel)));
        });
    }
    return brightness;
}

ColourPlanes planesOf(const QImage& picture) {
    const QImage rgb = picture.convertToFormat(QImage::Format_RGB32);
    const Eigen::Index rows = rgb.height() / 2;
    const Eigen::Index columns = rgb.width() / 2;
    ColourPlanes planes{brightnessOf(rgb), BytePlane(rows, columns), BytePlane(rows, columns)};
    for (Eigen::Index y = 0; y < rows; ++y) {
        const std::span<const QRgb> row = rowOf(rgb, 2 * y);
        std::uint8_t* blueness = &planes[1](y, 0);
        std::uint8_t* redness = &planes[2](y, 0);
        for (Eigen::Index x = 0; x < columns; ++x) {
            const QRgb pixel = row[2 * x]; // A film has one colour for four pixels anyway.
            const int brightness = brightnessOf(qRed(pixel), qGreen(pixel), qBlue(pixel));
            blueness[x] = asByte(128 + ((144 * (qBlue(pixel) - brightness) + 128) >> 8));
            redness[x] = asByte(128 + ((183 * (qRed(pixel) - brightness) + 128) >> 8));
        }
    }
    return planes;
}

Plane smoothed(const Plane& plane) {
    const Eigen::Index rows = plane.rows();
    const Eigen::Index columns = plane.cols();
    Plane result(rows, columns);
    Eigen::Array<float, 1, Eigen::Dynamic> line(columns + 2);
    for (Eigen::Index y = 0; y < rows; ++y) {
        line.segment(1, columns) = plane.row(std::max<Eigen::Index>(y - 1, 0)) + 2 * plane.row(y) +
                                   plane.row(std::min(y + 1, rows - 1));
        line(0) = line(1);
        line(columns + 1) = line(columns);
        result.row(y) =
            (line.head(columns) + 2 * line.segment(1, columns) + line.tail(columns)) * (1.0F / 16);
    }
    return result;
}

Plane halved(const Plane& plane) {
    Plane result(plane.rows() / 2, plane.cols() / 2);
    for (Eigen::Index y = 0; y < result.rows() && result.cols() > 0; ++y) {
        const float* above = &plane(2 * y, 0);
        const float* below = above + plane.cols();
        float* out = &result(y, 0);
        for (Eigen::Index x = 0; x < result.cols(); ++x) {
            out[x] = (above[2 * x] + above[2 * x + 1] + below[2 * x] + below[2 * x + 1]) / 4;
        }
    }
    return result;
}

Similarity fromHalved(int times) {
    const double scale = 1 << times;
    return {{scale, 0}, Vec2{scale - 1, scale - 1} / 2};
}

Similarity inHalved(const Similarity& movement) {
    return fromHalved(1).inverse().after(movement).after(fromHalved(1));
}

BytePlane warped(const BytePlane& plane, const Similarity& source, float gain,
                 const BytePlane& fallback) {
    BytePlane result = fallback;
    for (Eigen::Index top = 0; top < plane.rows(); top += blockHeight) {
        for (Eigen::Index left = 0; left < plane.cols(); left += blockWidth) {
            const Vec2 middle{static_cast<double>(left) + (blockWidth - 1) / 2.0,
                              static_cast<double>(top) + (blockHeight - 1) / 2.0};
            warpBlock(plane, source(middle) - middle, gain, left, top, result);
        }
    }
    return result;
}

} // namespace impulselab
