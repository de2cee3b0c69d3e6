#pragma once

#include "workshop/stages/stage.h"

#include <functional>

namespace impulselab::workshop {

/// A scene's bodies at the start, and after each step.
class Film {
public:
    struct State {
        Pose pose;
        Velocity velocity;
    };

    /// Throws BadAnswer.
    Film(const Scene& scene, int steps, const Answer& answer);

    int steps() const { return static_cast<int>(frames_.size()) - 1; }
    double timeAt(int step) const { return step * settings_.dt; }
    const std::vector<Body>& bodies() const { return bodies_; }
    const State& at(int step, BodyId body) const { return frames_.at(step).at(body); }
    const State& first(BodyId body) const { return at(0, body); }
    const State& last(BodyId body) const { return at(steps(), body); }

    /// The box around a body's positions, from a step to the end.
    Aabb range(BodyId body, int from = 0) const;

    /// Kinetic and potential.
    double energyAt(int step) const;

private:
    Settings settings_;
    std::vector<Body> bodies_;
    std::vector<std::vector<State>> frames_;
};

/// A whole scene, judged by how it behaves.
class FilmCase : public Case {
public:
    struct Behaviour {
        double seconds;
        const char* page;

        /// Empty if the film shows what theory says.
        std::function<QString(const Film&)> fault;

        /// The mistakes that this scene is made to show, each with its sign.
        std::map<Slips, std::function<bool(const Film&)>> signs{};
    };

    FilmCase(QString title, Scene scene, Behaviour behaviour)
        : Case(std::move(title), std::move(scene)), behaviour_(std::move(behaviour)) {}

    int steps() const {
        return static_cast<int>(std::lround(behaviour_.seconds / scene().world.dt));
    }
    Film filmOf(const Answer& answer) const { return {scene(), steps(), answer}; }

    Json request() const override;
    Json ours() const override;
    bool fits(const Answer& answer, Slips slips) const override;
    QString faultIn(const Answer& answer) const override {
        return behaviour_.fault(filmOf(answer));
    }
    QString page() const override { return behaviour_.page; }

    /// The window plays the film instead.
    Strokes strokesOf(const Answer& /*answer*/) const override { return {}; }

private:
    Behaviour behaviour_;
};

} // namespace impulselab::workshop
