#include "engine/dynamics/solver/active_set.h"

#include "engine/dynamics/solver/solver.h"

#include <limits>

namespace impulselab {
namespace {

constexpr int mostGuesses = 10;
constexpr int mostSolvesForGuess = 12;

/// Rows are freed only in the first guesses. After those the set can only shrink, so it settles.
constexpr int guessesThatFree = 5;

/// Contacts are made less firm than joints, since several may ask for slightly different things.
constexpr double contactFirmness = 1e-3;

double normalImpulseOf(const ContactRows& contact) {
    double total = 0;
    for (const PointRows& point : contact.points()) {
        total += point.normal.impulse;
    }
    return std::max(total, 0.0);
}

/// A row is free when it is firm, and at a bound when its firmness is 0. The two points of a
/// contact slide along one line, so the first one's row stands for all of its friction.
class ActiveSet {
public:
    ActiveSet(const Pass& pass, SolverBodies& bodies, std::span<ContactRows> contacts,
              std::span<Row* const> jointRows)
        : island_(pass.island), bodies_(bodies), contacts_(contacts),
          rows_(jointRows.begin(), jointRows.end()), jointRowCount_(jointRows.size()) {
        double lightest = std::numeric_limits<double>::infinity();
        for (ContactRows& contact : contacts) {
            for (PointRows& point : contact.points()) {
                rows_.insert(rows_.end(), {&point.normal, &point.tangent});
                lightest = std::min(lightest, point.normal.effectiveMass);
            }
        }
        firmness_ = firmnessOf(pass, lightest / contactFirmness) * contactFirmness;
        for (const Row* row : rows_) {
            start_.push_back({row->impulse, row->speed(bodies)});
        }
    }

    bool solve(double tolerance) {
        guessFromImpulses();
        for (int guess = 1; guess <= mostGuesses; ++guess) {
            island_.work += budget::forFactorising(
                std::min(island_.bodies.size(), rows_.size() / 2 + 1), rows_.size());
            if (island_.isOverBudget() || !island_.ofAllRows.factorise(rows_, bodies_) ||
                solveUntilGuessChanges(guess <= guessesThatFree, tolerance)) {
                break;
            }
        }
        shareFrictionWithinBounds();
        const bool improves = costAdded() < 0;
        for (std::size_t i = 0; !improves && i < rows_.size(); ++i) {
            rows_[i]->raiseTo(start_[i].impulse, bodies_);
        }
        return improves;
    }

private:
    struct Start {
        double impulse;
        double speed;
    };

    void guessFromImpulses() {
        for (ContactRows& contact : contacts_) {
            double friction = 0;
            for (PointRows& point : contact.points()) {
                point.normal.firmness = point.normal.impulse > point.normal.least ? firmness_ : 0;
                point.tangent.firmness = 0;
                friction += point.tangent.impulse;
                point.tangent.raiseTo(0, bodies_);
            }
            Row& tangent = contact.points().front().tangent;
            const double limit = contact.friction() * normalImpulseOf(contact);
            tangent.raiseTo(friction, bodies_);
            tangent.firmness = std::abs(friction) < (1 - 1e-9) * limit ? firmness_ : 0;
            slides_.push_back(friction != 0 ? std::copysign(1.0, friction)
                                            : againstSliding(tangent));
        }
    }

    double againstSliding(const Row& tangent) const {
        return std::copysign(1.0, tangent.targetSpeed - tangent.speed(bodies_));
    }

    /// Returns whether the guess held. Sliding friction follows the normal impulse of the solve
    /// before, so one guess takes several solves.
    bool solveUntilGuessChanges(bool mayFree, double tolerance) {
        for (int solves = 1; solves <= mostSolvesForGuess; ++solves) {
            for (std::size_t c = 0; c < contacts_.size(); ++c) {
                setPreloads(contacts_[c], slides_[c]);
            }
            island_.work += std::ssize(rows_) + 4;
            const bool hasSettled = island_.ofAllRows.solve(rows_, bodies_) <= tolerance;
            if ((hasSettled || solves >= 2) && mendGuess(mayFree, tolerance)) {
                return false;
            }
            if (hasSettled) {
                break;
            }
        }
        return true;
    }

    static void setPreloads(ContactRows& contact, double slides) {
        double normal = 0;
        for (PointRows& point : contact.points()) {
            point.normal.preload =
                point.normal.firmness > 0 ? point.normal.impulse : point.normal.least;
            point.tangent.preload = 0;
            normal += point.normal.preload;
        }
        Row& tangent = contact.points().front().tangent;
        tangent.preload = tangent.firmness > 0
                              ? tangent.impulse
                              : slides * contact.friction() * std::max(normal, 0.0);
    }

    /// Returns whether anything changed.
    bool mendGuess(bool mayFree, double tolerance) {
        bool changed = false;
        const auto setFree = [&](Row& row, bool isFree) {
            changed = changed || isFree != (row.firmness > 0);
            row.firmness = isFree ? firmness_ : 0;
        };
        for (std::size_t c = 0; c < contacts_.size(); ++c) {
            bool pushes = false;
            for (PointRows& point : contacts_[c].points()) {
                Row& row = point.normal;
                setFree(row, row.firmness > 0
                                 ? row.impulse >= row.least
                                 : mayFree && row.speed(bodies_) < row.targetSpeed - tolerance);
                pushes = pushes || row.firmness > 0 || row.least > 0;
            }
            Row& row = contacts_[c].points().front().tangent;
            const double limit = contacts_[c].friction() * normalImpulseOf(contacts_[c]);
            if (row.firmness > 0) {
                slides_[c] = std::copysign(1.0, row.impulse);
                setFree(row, pushes && std::abs(row.impulse) <= limit);
            } else if (mayFree && pushes && contacts_[c].friction() > 0) {
                setFree(row, slides_[c] * (row.speed(bodies_) - row.targetSpeed) > tolerance);
            }
        }
        return changed;
    }

    void shareFrictionWithinBounds() {
        for (ContactRows& contact : contacts_) {
            for (PointRows& point : contact.points()) {
                point.normal.raiseTo(std::max(point.normal.impulse, point.normal.least), bodies_);
            }
            const double normal = normalImpulseOf(contact);
            const double friction = laws::frictionImpulse(contact.points().front().tangent.impulse,
                                                          contact.friction(), normal);
            for (PointRows& point : contact.points()) {
                point.tangent.raiseTo(normal > 0 ? friction * point.normal.impulse / normal : 0,
                                      bodies_);
            }
        }
    }

    /// For a tangent row. That of a contact's second point comes two after the first's.
    bool sticks(std::size_t i) const {
        return rows_[i]->firmness > 0 || (i >= jointRowCount_ + 2 && rows_[i - 2]->firmness > 0 &&
                                          rows_[i - 2]->pair == rows_[i]->pair);
    }

    /// The true answer has the least kinetic energy, reckoned from the rows' target speeds. What
    /// sliding friction takes is left out, since its bound sets that.
    double costAdded() const {
        double cost = 0;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Row& row = *rows_[i];
            const double added = row.impulse - start_[i].impulse;
            const bool isFriction = i >= jointRowCount_ && (i - jointRowCount_) % 2 == 1;
            const bool isFixed = i < jointRowCount_ && row.firmness == 0;
            const bool slides = isFriction && !sticks(i);
            const double from = slides || isFixed ? start_[i].speed : row.targetSpeed;
            cost += added * ((start_[i].speed + row.speed(bodies_)) / 2 - from);
            if (i < jointRowCount_ && !isFixed) {
                cost += added * (start_[i].impulse + added / 2 - row.preload) / row.firmness;
            }
        }
        return cost;
    }

    Island& island_;
    SolverBodies& bodies_;
    std::span<ContactRows> contacts_;
    std::vector<Row*> rows_; ///< The joints', and then a normal and a tangent for each point.
    std::size_t jointRowCount_;
    std::vector<Start> start_;
    std::vector<double> slides_; ///< For each contact, the sign of its friction at the limit.
    double firmness_ = 0;
};

} // namespace

bool solveActiveSet(const Pass& pass, SolverBodies& bodies, std::span<ContactRows> contacts,
                    std::span<Row* const> jointRows, double tolerance) {
    return ActiveSet(pass, bodies, contacts, jointRows).solve(tolerance);
}

} // namespace impulselab
