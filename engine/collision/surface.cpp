#include "engine/collision/surface.h"

#include "engine/collision/pinches.h"
#include "engine/collision/placed_shape.h"
#include "engine/collision/tolerance.h"

namespace impulselab {
namespace {

constexpr double roundingOfAngle = 1e-9;

/// A gap is a crack, and not a notch, if it stays narrow for this many times its width.
constexpr double crackShape = 10;

double distanceTo(const Segment& segment, Vec2 point) {
    return length(nearestOn(segment, point) - point);
}

Vec2 normalOf(const Segment& face) {
    return normalized(perpendicular(face.from - face.to));
}

Vec2 along(const Segment& line, double share) {
    return line.from + share * (line.to - line.from);
}

bool covers(const PlacedShape& shape, Vec2 point) {
    if (shape.kind == ShapeKind::Outline) {
        return std::ranges::any_of(shape.pieces,
                                   [&](const PlacedShape& piece) { return covers(piece, point); });
    }
    return shape.bounds().contains(point) && shape.nearestTo(point) == point;
}

/// The radii of its curved surfaces. That of a hollow one is negative.
std::vector<double> curvesOf(const PlacedShape& shape) {
    if (shape.kind == ShapeKind::Arc) {
        return {-shape.ring.inner, shape.ring.outer};
    }
    return shape.radius > 0 ? std::vector{shape.radius} : std::vector<double>{};
}

/// The shares of the line's length at which it may enter or leave the shape, with 0 and 1, in
/// order.
std::vector<double> crossingsOf(const Segment& line, const PlacedShape& shape) {
    std::vector<double> shares{0, 1};
    const auto add = [&](double share) {
        if (share > 0 && share < 1) {
            shares.push_back(share);
        }
    };
    const Vec2 way = line.to - line.from;
    for (std::size_t i = 0; i < shape.vertices.size(); ++i) {
        const Segment edge = shape.edge(i);
        const double from = cross(way, edge.from - line.from);
        const double to = cross(way, edge.to - line.from);
        if (from * to <= 0 && from != to) {
            add(dot(along(edge, from / (from - to)) - line.from, way) / lengthSquared(way));
        }
    }
    for (const double radius : curvesOf(shape)) {
        const double middle = dot(shape.centre() - line.from, way) / lengthSquared(way);
        const double room = radius * radius - lengthSquared(along(line, middle) - shape.centre());
        if (room > 0) {
            add(middle - std::sqrt(room / lengthSquared(way)));
            add(middle + std::sqrt(room / lengthSquared(way)));
        }
    }
    std::ranges::sort(shares);
    return shares;
}

/// As shares of the line's length.
std::vector<Interval> coveredStretches(const Segment& line, const PlacedShape& shape) {
    const std::vector<double> shares = crossingsOf(line, shape);
    std::vector<Interval> stretches;
    for (std::size_t i = 1; i < shares.size(); ++i) {
        if (covers(shape, along(line, (shares[i - 1] + shares[i]) / 2))) {
            if (stretches.empty() || stretches.back().max != shares[i - 1]) {
                stretches.push_back({shares[i - 1]});
            }
            stretches.back().max = shares[i];
        }
    }
    return stretches;
}

/// One part of a solid among the shapes that can hide it, in world coordinates.
class Surroundings {
public:
    Surroundings(std::span<const SolidPart> parts, const SolidPart& part)
        : tolerance_(Tolerance::of(*part.shape)), shapes_{part.placed} {
        for (const std::size_t neighbour : part.neighbours) {
            shapes_.push_back(parts[neighbour].placed);
        }
    }

    double flush() const { return tolerance_.graze(); }

    /// An edge is hidden where it lies against the solid, or faces it across a crack.
    std::vector<PieceSurface::Face> facesOf(const PlacedShape& piece) const {
        std::vector<PieceSurface::Face> faces;
        for (std::size_t i = 0; i < piece.vertices.size(); ++i) {
            for (const Segment& open : uncoveredPartsOf(piece.edge(i), tolerance_.meet(), 0)) {
                for (const Segment& part : uncoveredPartsOf(open, flush(), crackShape * flush())) {
                    faces.push_back({i, part});
                }
            }
        }
        return faces;
    }

    /// Short straight faces that stand for the exposed curves that pass through the vertex.
    void addTangentsAt(Vec2 vertex, std::vector<Segment>& faces) const {
        for (const PlacedShape* shape : shapes_) {
            const Vec2 offset = vertex - shape->centre();
            for (const double radius : curvesOf(*shape)) {
                if (std::abs(length(offset) - std::abs(radius)) > flush()) {
                    continue;
                }
                const Vec2 foot = shape->centre() + std::abs(radius) * normalized(offset);
                const Vec2 normal = std::copysign(1.0, radius) * normalized(offset);
                const Vec2 step = 3 * flush() * perpendicular(normal);
                if (isCurveExposed(*shape, radius, foot + step)) {
                    faces.push_back({foot, foot + step});
                }
                if (isCurveExposed(*shape, radius, foot - step)) {
                    faces.push_back({foot - step, foot});
                }
            }
        }
    }

private:
    /// What is left of a face, without the stretches that have solid at `height` above them for
    /// more than `least` of length.
    std::vector<Segment> uncoveredPartsOf(const Segment& face, double height, double least) const {
        const double size = length(face.to - face.from);
        const Vec2 lift = height * normalOf(face);
        const Segment line{face.from + lift, face.to + lift};
        std::vector<Interval> covered;
        for (const PlacedShape* shape : shapes_) {
            std::ranges::copy_if(
                coveredStretches(line, *shape), std::back_inserter(covered),
                [&](Interval part) { return (part.max - part.min) * size > least; });
        }
        if (covered.empty()) {
            return {face};
        }
        std::ranges::sort(covered, {}, &Interval::min);
        covered.push_back({1, 1});
        std::vector<Segment> parts;
        double reached = 0;
        for (const Interval stretch : covered) {
            if ((stretch.min - reached) * size > flush()) {
                parts.push_back({along(face, reached), along(face, stretch.min)});
            }
            reached = std::max(reached, stretch.max);
        }
        return parts;
    }

    bool isCurveExposed(const PlacedShape& shape, double radius, Vec2 near) const {
        const Vec2 direction = normalized(near - shape.centre());
        const Vec2 above = shape.centre() + std::abs(radius + tolerance_.meet()) * direction;
        return (shape.kind != ShapeKind::Arc ||
                shape.ring.distanceFromEnds(shape.transform.toLocal(near)) >= 0) &&
               std::ranges::none_of(
                   shapes_, [&](const PlacedShape* other) { return covers(*other, above); });
    }

    Tolerance tolerance_;
    std::vector<const PlacedShape*> shapes_;
};

void addFacesNear(const PlacedShape& piece, const Surface& others, PieceSurface& surface) {
    const Aabb reach = piece.bounds().grown(surface.flush);
    for (const PieceSurface& other : others) {
        for (const auto& [edge, part] : other.faces) {
            if (&other != &surface &&
                reach.overlaps(merged({part.from, part.from}, {part.to, part.to}))) {
                surface.facesNearby.push_back(part);
            }
        }
    }
}

void moveToBody(PieceSurface& surface, const Transform& body) {
    const auto move = [&](Segment& face) {
        face = {body.toLocal(face.from), body.toLocal(face.to)};
    };
    std::ranges::for_each(surface.faces, move, &PieceSurface::Face::part);
    std::ranges::for_each(surface.facesNearby, move);
}

} // namespace

bool PieceSurface::Corner::sticksOutAlong(Vec2 normal) const {
    return dot(normal, outward) > 0 && std::ranges::all_of(sides, [normal](Vec2 side) {
               return dot(side, normal) <= roundingOfAngle;
           });
}

bool PieceSurface::isExposed(std::size_t edge, Vec2 point) const {
    double distance = std::numeric_limits<double>::infinity();
    for (const Face& face : faces) {
        distance = face.edge == edge ? std::min(distance, distanceTo(face.part, point)) : distance;
    }
    const auto isNearer = [&](const Segment& other) {
        return distanceTo(other, point) + flush < distance;
    };
    return distance <= flush ||
           (std::isfinite(distance) && std::ranges::none_of(faces, isNearer, &Face::part) &&
            std::ranges::none_of(facesNearby, isNearer));
}

PieceSurface::Corner PieceSurface::cornerAt(Vec2 vertex) const {
    Corner corner;
    const auto consider = [&](const Segment& face) {
        const Vec2 foot = nearestOn(face, vertex);
        if (length(foot - vertex) > flush) {
            return;
        }
        corner.outward += normalOf(face);
        for (const Vec2 end : {face.from, face.to}) {
            if (length(end - foot) > flush) {
                corner.sides.push_back(normalized(end - foot));
            }
        }
    };
    forEachFace(consider);
    return corner;
}

std::optional<Vec2> PieceSurface::nearestTo(Vec2 point) const {
    std::optional<Vec2> nearest;
    const auto consider = [&](const Segment& face) {
        const Vec2 foot = nearestOn(face, point);
        if (!nearest || lengthSquared(foot - point) < lengthSquared(*nearest - point)) {
            nearest = foot;
        }
    };
    forEachFace(consider);
    return nearest;
}

std::vector<Surface> findSurfaces(std::span<const SolidPart> parts) {
    std::vector<Surface> surfaces;
    for (const SolidPart& part : parts) {
        surfaces.emplace_back(part.shape->pieces().size());
    }
    const auto forEachPiece = [&](const auto& visit) {
        for (std::size_t p = 0; p < parts.size(); ++p) {
            const Surroundings around(parts, parts[p]);
            for (int i = 0; i < std::ssize(surfaces[p]); ++i) {
                visit(p, around, parts[p].placed->piece(i), surfaces[p][i]);
            }
        }
    };
    const auto findFacesNearby = [&](std::size_t p, const Surroundings& around,
                                     const PlacedShape& piece, PieceSurface& surface) {
        surface.facesNearby.clear();
        for (const Vec2 vertex : piece.vertices) {
            around.addTangentsAt(vertex, surface.facesNearby);
        }
        addFacesNear(piece, surfaces[p], surface);
        for (const std::size_t neighbour : parts[p].neighbours) {
            addFacesNear(piece, surfaces[neighbour], surface);
        }
    };
    forEachPiece([&](std::size_t p, const Surroundings& around, const PlacedShape& piece,
                     PieceSurface& surface) {
        surface.flush = around.flush();
        surface.isInArc = parts[p].shape->isArc();
        surface.faces = around.facesOf(piece);
    });
    forEachPiece(findFacesNearby);
    for (Surface& surface : surfaces) {
        std::ranges::for_each(surface, sealPinches);
    }
    forEachPiece(findFacesNearby);
    forEachPiece(
        [&](std::size_t p, const Surroundings&, const PlacedShape& piece, PieceSurface& surface) {
            const Transform& body = parts[p].placed->transform;
            moveToBody(surface, body);
            for (const Vec2 vertex : piece.vertices) {
                surface.corners.push_back(surface.cornerAt(body.toLocal(vertex)));
            }
        });
    return surfaces;
}

} // namespace impulselab
