#include "workshop/cases/dice.h"

namespace impulselab::workshop {

double Dice::between(double low, double high) {
    return rounded(low + (high - low) * static_cast<double>(random_()) / std::mt19937::max());
}

double Dice::eitherSign(double low, double high) {
    const double size = between(low, high);
    return below(2) == 0 ? size : -size;
}

/// Never near a quarter turn, where a box would look unturned.
double Dice::degrees() {
    const int quarter = below(4) - 2;
    return 90 * quarter + 15 + below(60);
}

BodySpec Dice::circle() {
    const Vec2 position = within(3);
    return circleAt(position, between(0.4, 0.9));
}

BodySpec Dice::box() {
    const Vec2 position = within(3);
    const double width = between(1.6, 2.8);
    return boxAt(position, width, between(0.8, 1.4));
}

BodySpec Dice::turnedBox() {
    BodySpec body = box();
    body.angleDegrees = degrees();
    return body;
}

/// Corners in order round an ellipse make it convex.
BodySpec Dice::polygon(int corners) {
    BodySpec body{.shape = {ShapeKind::Polygon}, .position = within(3), .angleDegrees = degrees()};
    const Vec2 radii{between(1.1, 1.5), between(0.8, 1.1)};
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * (i + between(0, 0.45)) / corners;
        body.shape.vertices.push_back(
            rounded({radii.x * std::cos(angle), radii.y * std::sin(angle)}));
    }
    return body;
}

BodySpec Dice::lopsidedPolygon() {
    BodySpec body = polygon(4 + below(2));
    const Vec2 offset{eitherSign(1, 2), eitherSign(1, 2)};
    for (Vec2& vertex : body.shape.vertices) {
        vertex = rounded(vertex + offset);
    }
    return body;
}

BodySpec Dice::angular() {
    return below(3) == 0 ? turnedBox() : polygon(3 + below(4));
}

double rounded(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::round(value * scale) / scale + 0.0;
}

Vec2 rounded(Vec2 value, int decimals) {
    return {rounded(value.x, decimals), rounded(value.y, decimals)};
}

BodySpec circleAt(Vec2 position, double radius) {
    return {.shape = {.kind = ShapeKind::Circle, .radius = radius}, .position = position};
}

BodySpec boxAt(Vec2 position, double width, double height, double degrees) {
    return {.shape = {.kind = ShapeKind::Box, .width = width, .height = height},
            .position = position,
            .angleDegrees = degrees};
}

PlacedShape placed(const BodySpec& body) {
    const Body made = body.make();
    return {made.shape, made.pose};
}

BodySpec laidAgainst(BodySpec body, Vec2 point, Vec2 normal, double gap) {
    body.position += point + gap * normal - placed(body).farthestAlong(-normal);
    return body;
}

Spot spotOnSide(const BodySpec& body, Dice& dice) {
    const PlacedShape shape = placed(body);
    if (shape.isRound()) {
        const Vec2 normal = Mat22::rotation(dice.between(0, 6.28)).column1;
        return {shape.farthestAlong(normal), normal};
    }
    const auto lengthOf = [&](std::size_t i) {
        return rounded(length(shape.edge(i).to - shape.edge(i).from), 6);
    };
    const std::size_t count = shape.vertices.size();
    const std::size_t first =
        dice.below(static_cast<int>(count)); // A box has two that are longest.
    std::size_t longest = first;
    for (std::size_t i = 0; i < count; ++i) {
        longest = lengthOf((first + i) % count) > lengthOf(longest) ? (first + i) % count : longest;
    }
    const Segment edge = shape.edge(longest);
    return {edge.from + (0.5 + dice.eitherSign(0.12, 0.25)) * (edge.to - edge.from),
            shape.normals[longest]};
}

Spot spotOnCorner(const BodySpec& body) {
    const PlacedShape shape = placed(body);
    Spot sharpest{{}, {2, 2}};
    Vec2 before = shape.normals.back();
    for (std::size_t i = 0; i < shape.vertices.size(); ++i) {
        const Vec2 sum = std::exchange(before, shape.normals[i]) + shape.normals[i];
        if (length(sum) < length(sharpest.normal) - 1e-9) {
            sharpest = {shape.vertices[i], sum};
        }
    }
    return {sharpest.point, normalized(sharpest.normal)};
}

} // namespace impulselab::workshop
