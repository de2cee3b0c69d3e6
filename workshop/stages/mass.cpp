#include "workshop/stages/stage.h"

#include <nlohmann/json.hpp>
#include <numeric>

namespace impulselab::workshop {
namespace {

double areaOf(const Shape& shape) {
    double area = std::numbers::pi * shape.radius() * shape.radius();
    const std::vector<Vec2>& corners = shape.vertices();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        area += cross(corners[i], corners[(i + 1) % corners.size()]) / 2;
    }
    return area;
}

class MassCase : public Case {
public:
    MassCase(QString title, const ShapeSpec& shape, double density)
        : Case(std::move(title), sceneOf(shape, density)), density_(density),
          body_(body(0).make()) {}

    static constexpr Slips noHalf = 1;
    static constexpr Slips meanOfCorners = 2;
    static constexpr Slips aboutOrigin = 4;
    static constexpr Slips shiftAdded = 8;
    static constexpr Slips hoop = 16;
    static constexpr Slips noDensity = 32;

    Json request() const override {
        return {{"shape", toJson(body(0).shape)}, {"density", density_}};
    }

    Json ours() const override {
        return {{"mass", body_.mass}, {"centre", toJson(centre())}, {"inertia", body_.inertia()}};
    }

    /// Each of the three builds on those before it, so a mistake in one leaves the rest open.
    bool fits(const Answer& answer, Slips slips) const override {
        const double mass = answer["mass"].number();
        const Vec2 given = answer["centre"].vector();
        const double inertia = answer["inertia"].number();
        const bool isRound = body_.shape.vertices().empty();
        if (has(slips, noHalf) && !isRound) {
            return isClose(mass, 2 * body_.mass);
        }
        if (has(slips, meanOfCorners) && !isNear(mean(), centre())) {
            return isClose(mass, body_.mass) && isNear(given, mean());
        }
        const int shifts = (has(slips, aboutOrigin) ? 1 : 0) + (has(slips, shiftAdded) ? 2 : 0);
        double expected = body_.inertia() + shifts * body_.mass * lengthSquared(centre());
        expected *= has(slips, hoop) && isRound ? 2 : 1;
        if (has(slips, noDensity)) {
            expected /= density_;
        }
        return isClose(mass, body_.mass) && isNear(given, centre()) && isClose(inertia, expected);
    }

    QString faultIn(const Answer& answer) const override {
        if (const double mass = answer["mass"].number(); !isClose(mass, body_.mass)) {
            return yoursAndOurs(Text::tr("The mass"), spoken(mass, "kg"), spoken(body_.mass, "kg"));
        }
        if (const Vec2 given = answer["centre"].vector(); !isNear(given, centre())) {
            return yoursAndOurs(Text::tr("The centre"), spoken(given, "m"), spoken(centre(), "m"));
        }
        return yoursAndOurs(Text::tr("The inertia"), spoken(answer["inertia"].number(), "kg·m²"),
                            spoken(body_.inertia(), "kg·m²"));
    }

    Strokes givens() const override { return {{Stroke::Kind::Dot, {}, {}, Text::tr("origin")}}; }

    Strokes strokesOf(const Answer& answer) const override {
        return {{Stroke::Kind::Dot,
                 answer["centre"].vector(),
                 {},
                 spoken(answer["mass"].number(), "kg") + ", " +
                     spoken(answer["inertia"].number(), "kg·m²")}};
    }

    std::vector<Working> working() const override {
        const std::vector<Vec2> corners = placed(body(0)).vertices;
        std::vector<Working> steps;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 p = corners[i];
            const Vec2 q = corners[(i + 1) % corners.size()];
            steps.push_back({Text::tr("This edge and the origin make a triangle of signed area %1, "
                                      "with its centre at %2.")
                                 .arg(spoken(cross(p, q) / 2, "m²"), spoken((p + q) / 3)),
                             {{Stroke::Kind::Line, {}, p},
                              {Stroke::Kind::Arrow, p, q},
                              {Stroke::Kind::Line, q, {}},
                              {Stroke::Kind::Dot, (p + q) / 3}}});
        }
        const double shift = body_.mass * lengthSquared(centre());
        steps.push_back({Text::tr("The whole area is %1, so the mass is %2. Its centre is at %3.")
                             .arg(spoken(body_.mass / density_, "m²"), spoken(body_.mass, "kg"),
                                  spoken(centre())),
                         {{Stroke::Kind::Dot, centre(), {}, Text::tr("centre of mass")}}});
        steps.push_back(
            {Text::tr("The inertia about the origin is %1. Taking off m·d² = %2 leaves %3.")
                 .arg(spoken(body_.inertia() + shift, "kg·m²"), spoken(shift, "kg·m²"),
                      spoken(body_.inertia(), "kg·m²")),
             {{Stroke::Kind::Arrow, {}, centre(), "d"}}});
        return steps;
    }

private:
    static Scene sceneOf(const ShapeSpec& shape, double density) {
        return stillScene({{.shape = shape, .mass = density * areaOf(shape.make())}});
    }

    static bool isClose(double value, double expected) { return isNear(value / expected, 1); }

    Vec2 centre() const { return body_.pose.position; }

    Vec2 mean() const {
        const std::vector<Vec2>& corners = body(0).shape.vertices;
        return corners.empty() ? Vec2{}
                               : std::accumulate(corners.begin(), corners.end(), Vec2{}) /
                                     static_cast<double>(corners.size());
    }

    double density_;
    Body body_;
};

Cases massCases(Dice& dice) {
    Cases cases;
    const auto add = [&](const QString& title, const BodySpec& body) {
        cases.push_back(std::make_shared<MassCase>(title, body.shape, dice.between(2, 9)));
    };
    const auto through = [](std::vector<Vec2> corners) {
        return BodySpec{.shape = {.kind = ShapeKind::Polygon, .vertices = std::move(corners)}};
    };
    for (int i = 0; i < 2; ++i) {
        add(Text::tr("A disc"), dice.circle());
    }
    for (int i = 0; i < 2; ++i) {
        add(Text::tr("A box"), dice.box());
    }
    add(Text::tr("A triangle with a corner at the origin"),
        through({{0, 0}, {dice.between(2, 3), 0}, {0, dice.between(1, 2)}}));
    add(Text::tr("A wedge with its tip cut off"),
        through({{0, 0}, {3, 0}, {3, 0.25}, {0, dice.between(1.5, 2.5)}}));
    for (int corners = 3; corners <= 7; ++corners) {
        add(Text::tr("A polygon of %1 corners").arg(corners), dice.polygon(corners));
    }
    for (int i = 0; i < 3; ++i) {
        add(Text::tr("The origin is outside the polygon"), dice.lopsidedPolygon());
    }
    return cases;
}

} // namespace

Stage massStage() {
    return {
        "mass",
        Text::lasting("Mass and inertia"),
        Text::lasting("From a shape and its density, find its mass, its centre of mass, and its "
                      "moment of inertia about that centre."),
        "mass#now-write-it",
        Phase::Forces,
        massCases,
        {{MassCase::noHalf, "area-doubled",
          Text::lasting("The area is doubled: a triangle has half the cross product of its sides."),
          "mass#area"},
         {MassCase::meanOfCorners, "mean-of-corners",
          Text::lasting("The mean of the corners is taken for the centre, but it is the mean of "
                        "the triangles' centres, weighted by their areas."),
          "mass#centroid"},
         {MassCase::aboutOrigin, "about-origin",
          Text::lasting("The inertia is about the origin: take off m·d² to bring it to the centre "
                        "of mass."),
          "mass#about-the-centre"},
         {MassCase::shiftAdded, "shift-added",
          Text::lasting("m·d² is added to the inertia about the origin, but it must be taken off."),
          "mass#about-the-centre"},
         {MassCase::hoop, "hoop",
          Text::lasting("The disc has a hoop's inertia, m·r², but a disc has half of that."),
          "mass#inertia"},
         {MassCase::noDensity, "no-density",
          Text::lasting("The inertia is not multiplied by the density."), "mass#inertia"}}};
}

} // namespace impulselab::workshop
