#include "tests/support/made_up_films/apparatus.h"

namespace impulselab::test::made_up {
namespace {

constexpr QColor steel(150, 153, 158);

bool hasCarts(const MadeUpFilm& film) {
    return film.subject == MadeUpFilm::Subject::Cart ||
           film.subject == MadeUpFilm::Subject::TwoCarts;
}

Solid bar(Vec3 from, Vec3 to, double thickness, QColor colour, Finish finish = Finish::Flat) {
    return {from, to, thickness / 2, thickness / 2, colour, finish};
}

Solid ballSolid(const MadeUpFilm& film, Vec3 centre) {
    constexpr std::array finishes{Finish::Glossy, Finish::Tennis, Finish::Basketball};
    Solid ball = bar(centre, centre, 2 * film.ballRadius, film.ballColour,
                     finishes[static_cast<std::size_t>(film.markings)]);
    ball.spin = film.seed + centre.x / film.ballRadius;
    return ball;
}

void addTable(std::vector<Solid>& solids) {
    const double top = cartHeight - 0.07;
    for (const double x : {-1.05, 1.05}) {
        solids.push_back(bar({x, 0, -0.03}, {x, top - 0.02, -0.03}, 0.04, {55, 55, 60}));
    }
    solids.push_back(
        bar({-1.2, top - 0.02, -0.02}, {1.2, top - 0.02, -0.02}, 0.04, {176, 140, 96}));
    solids.push_back(bar({-1.1, top + 0.015, -0.01}, {1.1, top + 0.015, -0.01}, 0.03, steel));
}

void addCart(std::vector<Solid>& solids, Vec3 centre, QColor colour) {
    const Vec3 half{cartLength / 2, 0, 0};
    solids.push_back(bar(centre - half, centre + half, 0.05, colour));
    solids.push_back(bar(centre - 0.3 * half, centre + 0.1 * half, 0.018, {225, 225, 220}));
    for (const double end : {-0.6, 0.6}) {
        const Vec3 axle = centre + end * half + Vec3{0, -0.026, 0.001};
        solids.push_back(bar(axle, axle, 0.028, {35, 35, 38}, Finish::Smooth));
    }
}

void addStand(std::vector<Solid>& solids, Vec3 pivot, Vec3 bob) {
    const Vec3 top = pivot + Vec3{0.12, 0, -0.15};
    const Vec3 foot{top.x, 0.015, top.z};
    const Vec3 behind{0, 0, -0.001};
    solids.push_back(bar(foot, top + Vec3{0, 0.08, 0}, 0.014, steel, Finish::Smooth));
    solids.push_back(bar(foot - Vec3{0.2, 0, 0}, foot + Vec3{0.08, 0, 0}, 0.03, {45, 60, 90}));
    solids.push_back(bar(top, pivot, 0.014, steel, Finish::Smooth));
    solids.push_back(bar(pivot + behind, bob + behind, 0.002, {90, 85, 80}));
}

} // namespace

Solid metreRuleOf(const MadeUpFilm& film) {
    constexpr QColor yellow(232, 205, 120);
    if (hasCarts(film)) {
        const double height = cartHeight - 0.09;
        return bar({-0.5, height, 0}, {0.5, height, 0}, 0.026, yellow, Finish::Rule);
    }
    const double x = film.startX + (film.personOnLeft ? 0.26 : -0.26);
    return bar({x, 0, -0.002}, {x, 1, -0.002}, 0.026, yellow, Finish::Rule);
}

std::vector<Solid> apparatusAt(const MadeUpFilm& film, const Motion& motion, double time) {
    std::vector<Solid> solids;
    const std::vector<Vec3> centres = motion.centresAt(time);
    if (film.metreRule) {
        solids.push_back(metreRuleOf(film));
    }
    if (hasCarts(film)) {
        addTable(solids);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            addCart(solids, centres[i], film.carts[i].colour);
        }
    } else if (!centres.empty()) {
        solids.push_back(ballSolid(film, centres[0]));
    }
    if (film.subject == MadeUpFilm::Subject::Pendulum) {
        addStand(solids, motion.pivot(), centres[0]);
    }
    return solids;
}

} // namespace impulselab::test::made_up
