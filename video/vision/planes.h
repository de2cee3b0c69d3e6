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
