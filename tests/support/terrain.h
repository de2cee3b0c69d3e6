#pragma once

#include "tests/support/scenes.h"

/// Tracks of many pieces, and heaps of concave bodies.
namespace impulselab::test {

ShapeSpec outline(std::vector<Vec2> corners);
ShapeSpec arc(double radius, double thickness, double fromDegrees, double toDegrees);
ShapeSpec star(int tips, double inner, double outer);

/// Smooth boxes, triangles, outlines and arcs of different thicknesses, joined along their
/// tangents. The track falls, rolls over gentle hills, and then climbs, so the rider crosses each
/// join in both directions. The rider is the last body, and starts at rest.
Scene randomTrack(unsigned seed, const ShapeSpec& rider);

/// Rough stars, hooks, cups and blobs that fall into a well.
Scene heapOfOutlines(unsigned seed, int count, int columns);

/// The same scene, seen in a mirror along x = 0. It may have no joints.
Scene mirrored(Scene scene);

} // namespace impulselab::test
