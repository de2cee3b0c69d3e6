#include "tests/support/made_up_films/motion.h"

#include <algorithm>

namespace impulselab::test::made_up {

Motion::Motion(const MadeUpFilm& film)
    : film_(film), chance_(film.seed, Purpose::Motion), handAcross_(chance_, 0.2, 1.5),
      handUp_(chance_, 0.2, 1.5) {
    constexpr double g = MadeUpFilm::gravity;
    Flight flight{film.heldFor,
                  {film.startX, film.dropHeight + film.ballRadius, 0},
                  {film.sidewaysSpeed, 0, film.depthSpeed}};
    double speed = std::sqrt(2 * g * film.dropHeight);
    double duration = speed / g;
    flights_.push_back(flight);
    while (speed > 0.03 && flight.start < film.seconds + 1) {
        flight.start += duration;
        flight.position = flight.position + duration * flight.velocity;
        flight.position.y = film.ballRadius;
        speed *= film.restitution;
        duration = 2 * speed / g;
        const double scatter = film.bounceScatter * std::min(1.0, speed / 2);
        flight.velocity = {flight.velocity.x + chance_.within(scatter), speed,
                           flight.velocity.z + chance_.within(scatter / 3)};
        flights_.push_back(flight);
    }
    flights_.back().velocity.y = 0;
}

Vec3 Motion::ballAt(double time) const {
    if (time <= film_.heldFor) {
        const auto hand = [&](double t) { return Vec3{handAcross_.at(t), handUp_.at(t), 0}; };
        const double unsteadiness = film_.person ? 0.004 : 0;
        return flights_.front().position + unsteadiness * (hand(time) - hand(film_.heldFor));
    }
    const Flight& flight = *std::prev(std::ranges::upper_bound(flights_, time, {}, &Flight::start));
    const double t = time - flight.start;
    Vec3 position = flight.position;
    if (&flight == &flights_.back()) {
        constexpr double rollingTime = 4;
        position = position + rollingTime * (1 - std::exp(-t / rollingTime)) * flight.velocity;
    } else {
        position = position + t * flight.velocity - Vec3{0, MadeUpFilm::gravity * t * t / 2, 0};
    }
    position.z = std::max(position.z, film_.ballRadius - film_.wallDistance);
    return position;
}

Vec3 Motion::bobAt(double time) const {
    // The fourth-order Runge-Kutta method, on the angle and the angular velocity.
    const auto rate = [&](Vec2 state) {
        return Vec2{state.y, -MadeUpFilm::gravity / film_.pendulumLength * std::sin(state.x) -
                                 2 * film_.pendulumDamping * state.y};
    };
    const double swingTime = std::max(0.0, time - film_.heldFor);
    const int steps = 1 + static_cast<int>(swingTime / 0.02);
    const double step = swingTime / steps;
    Vec2 state{film_.pendulumAngle * degree, 0};
    for (int i = 0; i < steps; ++i) {
        const Vec2 k1 = rate(state);
        const Vec2 k2 = rate(state + step / 2 * k1);
        const Vec2 k3 = rate(state + step / 2 * k2);
        const Vec2 k4 = rate(state + step * k3);
        state += step / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
    }
    return pivot() + film_.pendulumLength * Vec3{std::sin(state.x), -std::cos(state.x), 0};
}

Vec3 Motion::cartAt(double time) const {
    const double t = std::max(0.0, time - film_.heldFor);
    return {film_.startX + film_.carts[0].velocity * t + film_.cartAcceleration * t * t / 2,
            cartHeight, 0};
}

std::vector<Vec3> Motion::twoCartsAt(double time) const {
    const double t = time - film_.seconds / 2;
    const std::array before{film_.carts[0].velocity, film_.carts[1].velocity};
    const std::array velocities = t < 0 ? before : film_.velocitiesAfterCollision();
    return {{film_.startX - cartLength / 2 + velocities[0] * t, cartHeight, 0},
            {film_.startX + cartLength / 2 + velocities[1] * t, cartHeight, 0}};
}

std::vector<Vec3> Motion::centresAt(double time) const {
    switch (film_.subject) {
    case MadeUpFilm::Subject::DroppedBall:
        return {ballAt(time)};
    case MadeUpFilm::Subject::Cart:
        return {cartAt(time)};
    case MadeUpFilm::Subject::Pendulum:
        return {bobAt(time)};
    case MadeUpFilm::Subject::TwoCarts:
        return twoCartsAt(time);
    case MadeUpFilm::Subject::NoBall:
        break;
    }
    return {};
}

Vec3 Motion::heldAt(double time) const {
    if (film_.subject == MadeUpFilm::Subject::TwoCarts) {
        return twoCartsAt(0).front();
    }
    const double held = std::min(time, film_.heldFor);
    return film_.subject == MadeUpFilm::Subject::NoBall ? ballAt(held) : centresAt(held).front();
}

} // namespace impulselab::test::made_up
