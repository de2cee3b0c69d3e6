#pragma once

#include "video/vision/similarity.h"

#include <Eigen/Core>
#include <QImage>

#include <array>

/// Pictures as arrays of numbers. In this folder a place is in pixels of the picture that is worked
/// on, from the centre of its top left pixel, with y down.
namespace impulselab {

template <class Number>
using PlaneOf = Eigen::Array<Number, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Plane = PlaneOf<float>;
using BytePlane = PlaneOf<std::uint8_t>;

/// The brightness, and then the blueness and the redness at half the size. Grey has 128 of those.
using ColourPlanes = std::array<BytePlane, 3>;

/// Brightness, blueness and redness. The last two are 0 for grey.
using Colour = Eigen::Vector3f;

/// Films record hue with less contrast than brightness, and light and shade change it less.
inline constexpr float weightOfHue = 1.5F;

inline constexpr std::array<QPoint, 4> fourSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

inline QPoint pixelAt(Vec2 place) {
    return {qRound(place.x), qRound(place.y)};
}

inline Vec2 asVector(QPoint pixel) {
    return {static_cast<double>(pixel.x()), static_cast<double>(pixel.y())};
}

inline QRect boundsOf(const ColourPlanes& planes) {
    return {0, 0, static_cast<int>(2 * planes[1].cols()), static_cast<int>(2 * planes[1].rows())};
}

inline Colour colourOf(const ColourPlanes& planes, QPoint pixel) {
    const auto hue = [&](int i) {
        return weightOfHue * static_cast<float>(planes[i](pixel.y() / 2, pixel.x() / 2) - 128);
    };
    return {static_cast<float>(planes[0](pixel.y(), pixel.x())), hue(1), hue(2)};
}

BytePlane brightnessOf(const QImage& picture);
ColourPlanes planesOf(const QImage& picture);

/// Blurred over three pixels each way.
Plane smoothed(const Plane& plane);

/// Each pixel is the mean of four.
Plane halved(const Plane& plane);

/// From places in a picture that has been halved so many times to places in the whole one.
Similarity fromHalved(int times);

/// The same movement, as a picture that has been halved once shows it.
Similarity inHalved(const Similarity& movement);

/// Each pixel comes from the place `source(pixel)`, times `gain`. One whose source lies outside the
/// picture comes from `fallback`. The movement must turn and scale only a little.
BytePlane warped(const BytePlane& plane, const Similarity& source, float gain,
                 const BytePlane& fallback);

} // namespace impulselab
