#include "engine/dynamics/exact/linear/active_set.h"

#include "engine/dynamics/exact/linear/joint_solver.h"

#include <limits>

namespace impulselab {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A row whose impulse stays between two bounds.
struct Bounded {
    PointRows* point;
    double ofNormal; ///< It is the sum of these shares of the point's two rows.
    double ofTangent;
    double most;
    double start; ///< Its impulse when this update began.
    Row row{};

    double asked(double speed, double stiffness) const {
        return start + stiffness * (row.targetSpeed - speed);
    }
    double given(double speed, double stiffness) const {
        return std::clamp(asked(speed, stiffness), row.least, most);
    }
};

class ActiveSet {
public:
    ActiveSet(const ExactPass& pass, SolverBodies& bodies, std::span<ContactRows> contacts,
              std::span<Row* const> jointRows)
        : exact_(pass.exact), bodyCount_(pass.island.bodies.size()), bodies_(bodies),
          rows_(jointRows.begin(), jointRows.end()), jointRows_(jointRows) {
        double lightest = unbounded;
        for (ContactRows& contact : contacts) {
            for (PointRows& point : contact.points()) {
                addRowsOf(point, contact.friction());
                lightest = std::min(lightest, point.normal.effectiveMass);
            }
        }
        mostStiffness_ = std::min(exactTuning.contactStiffness * massOf(pass),
                                  exactTuning.mostStiffness * lightest);
        stiffness_ = exactTuning.stiffening * lightest;
        for (Bounded& bounded : bounded_) {
            rows_.push_back(&bounded.row);
        }
        before_.resize(rows_.size());
        for (const Row* row : jointRows) {
            jointStarts_.push_back(row->impulse);
        }
    }

    bool solve(double tolerance) {
        int updates = 0;
        for (double lastError = unbounded;
             updates < exactTuning.mostUpdates && lastError > tolerance;) {
            setTargets();
            const std::optional<double> change = updateOnce(tolerance);
            if (!change) {
                break;
            }
            ++updates;
            const double error = std::max(*change, keepResult());
            if (stiffness_ == mostStiffness_ && error > exactTuning.stalledShare * lastError) {
                break;
            }
            // Soft rows make it easy to find which act, and stiff ones converge in fewer updates.
            if (error > exactTuning.slowShare * lastError) {
                stiffness_ = std::min(exactTuning.stiffening * stiffness_, mostStiffness_);
            }
            lastError = error;
        }
        handBack();
        return updates > 0;
    }

private:
    /// Makes this update's impulses the start of the next. Returns the fastest that a row gave way.
    double keepResult() {
        double largest = 0;
        for (Bounded& bounded : bounded_) {
            const double impulse = std::clamp(bounded.row.impulse, bounded.row.least, bounded.most);
            largest = std::max(largest, std::abs(impulse - std::exchange(bounded.start, impulse)));
        }
        std::ranges::transform(jointRows_, jointStarts_.begin(), &Row::impulse);
        return largest / stiffness_;
    }

    /// What a contact may give is a cone, so it is any sum of pushes along the cone's two edges.
    /// An impulse that it must give anyway brings friction of its own.
    void addRowsOf(PointRows& point, double friction) {
        const auto add = [&](double ofNormal, double ofTangent, double impulse, Interval bounds) {
            const auto sum = [&](auto Jacobian::* member) {
                return ofNormal * (point.normal.*member) + ofTangent * (point.tangent.*member);
            };
            Row& row = bounded_.emplace_back(&point, ofNormal, ofTangent, bounds.max, impulse).row;
            row = {point.normal.pair, {sum(&Row::direction), sum(&Row::leverA), sum(&Row::leverB)}};
            row.impulse = impulse;
            row.least = bounds.min;
            row.response = row.responseTo(row, bodies_);
        };
        const double push = point.normal.impulse - point.normal.least;
        if (friction == 0) {
            add(1, 0, push, {0, unbounded});
            return;
        }
        const double limit = friction * point.normal.least;
        const double own = std::clamp(point.tangent.impulse, -limit, limit);
        for (const double side : {friction, -friction}) {
            add(1, side, (push + (point.tangent.impulse - own) / side) / 2, {0, unbounded});
        }
        if (limit > 0) {
            add(0, 1, own, {-limit, limit});
        }
    }

    /// A sliding point would ride up its cone's edge, so the target is lowered by as much.
    void setTargets() {
        for (Bounded& bounded : bounded_) {
            const Row& tangent = bounded.point->tangent;
            const double riding =
                std::abs(bounded.ofTangent * (tangent.speed(bodies_) - tangent.targetSpeed));
            bounded.row.targetSpeed =
                bounded.ofTangent * tangent.targetSpeed +
                bounded.ofNormal * (bounded.point->normal.targetSpeed - riding);
        }
    }

    /// Returns the largest change of speed; nothing if it ran out of work.
    std::optional<double> updateOnce(double tolerance) {
        double largest = 0;
        for (bool isFirst = true;; isFirst = false) {
            // At the first, rows that carry something are taken to go on doing so.
            if ((chooseActingRows(isFirst) || !isFirst || factorisations_ == 0) && !factorise()) {
                return std::nullopt;
            }
            for (std::size_t i = 0; i < rows_.size(); ++i) {
                before_[i] = {rows_[i]->impulse, rows_[i]->speed(bodies_)};
            }
            exact_.cap.countVisits(2 * rows_.size());
            largest = std::max(largest, exact_.ofAllRows.solve(rows_, bodies_));
            if (choiceHolds(std::max(tolerance, exactTuning.refinedShare * largest))) {
                return largest;
            }
            if (!isFirst) {
                backOff();
            }
        }
    }

    bool factorise() {
        exact_.cap.countFactorisation(std::min(bodyCount_, rows_.size() / 2 + 1), rows_.size());
        return ++factorisations_ <= exactTuning.mostFactorisations && !exact_.cap.isReached() &&
               exact_.ofAllRows.factorise(rows_, bodies_);
    }

    /// A row acts while what is asked of it lies within its bounds. Returns whether any changed.
    bool chooseActingRows(bool byImpulse) {
        bool changed = false;
        for (Bounded& bounded : bounded_) {
            Row& row = bounded.row;
            const double asked =
                byImpulse ? bounded.start : bounded.asked(row.speed(bodies_), stiffness_);
            const bool acts = asked > row.least && asked < bounded.most;
            const double stiffness = acts ? stiffness_ : 0;
            changed = std::exchange(row.stiffness, stiffness) != stiffness || changed;
            row.preload = acts ? bounded.start : std::clamp(asked, row.least, bounded.most);
        }
        return changed;
    }

    bool choiceHolds(double tolerance) const {
        return std::ranges::all_of(bounded_, [&](const Bounded& bounded) {
            const Row& row = bounded.row;
            const double error =
                row.stiffness > 0
                    ? row.response *
                          (row.impulse - std::clamp(row.impulse, row.least, bounded.most))
                    : (row.preload - bounded.given(row.speed(bodies_), stiffness_)) / stiffness_;
            return std::abs(error) <= tolerance;
        });
    }

    /// The step took the rows for straight lines, and may have passed the lowest point of the
    /// energy that it is going down. This finds that point by bisection.
    void backOff() {
        std::vector<State> after;
        after.reserve(rows_.size());
        for (const Row* row : rows_) {
            after.push_back({row->impulse, row->speed(bodies_)});
        }
        const auto slopeAt = [&](double share) {
            double slope = 0;
            for (std::size_t i = 0; i < rows_.size(); ++i) {
                const double gained = after[i].speed - before_[i].speed;
                const double speed = before_[i].speed + share * gained;
                const Row& row = *rows_[i];
                const double ofJoint = row.isAtBound ? row.impulse : row.askedAt(speed);
                const double given = i < jointRows_.size()
                                         ? ofJoint
                                         : bounded_[i - jointRows_.size()].given(speed, stiffness_);
                slope += gained * (before_[i].impulse +
                                   share * (after[i].impulse - before_[i].impulse) - given);
            }
            return slope;
        };
        Interval share{0, 1};
        for (int halvings = 0; halvings < exactTuning.mostHalvings &&
                               share.min < exactTuning.lineSearchShare * share.max;
             ++halvings) {
            const double middle = (share.min + share.max) / 2;
            (slopeAt(middle) < 0 ? share.min : share.max) = middle;
        }
        exact_.cap.countVisits(2 * rows_.size());
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            rows_[i]->setTotal(std::lerp(before_[i].impulse, after[i].impulse, share.max), bodies_);
        }
    }

    /// Goes back to the end of the last update, and puts its impulses into the contacts' own rows.
    void handBack() {
        for (std::size_t i = 0; i < jointRows_.size(); ++i) {
            jointRows_[i]->setTotal(jointStarts_[i], bodies_);
        }
        for (const Bounded& bounded : bounded_) {
            bounded.point->normal.impulse = bounded.point->normal.least;
            bounded.point->tangent.impulse = 0;
        }
        for (Bounded& bounded : bounded_) {
            bounded.row.setTotal(bounded.start, bodies_);
            bounded.point->normal.impulse += bounded.ofNormal * bounded.start;
            bounded.point->tangent.impulse += bounded.ofTangent * bounded.start;
        }
    }

    struct State {
        double impulse;
        double speed;
    };

    ExactState& exact_;
    std::size_t bodyCount_;
    SolverBodies& bodies_;
    std::vector<Row*> rows_; ///< The joints', and then the bounded ones.
    std::span<Row* const> jointRows_;
    std::vector<double> jointStarts_;
    std::vector<Bounded> bounded_;
    std::vector<State> before_; ///< For each row, before a step of Newton's method.
    double stiffness_ = 0;
    double mostStiffness_ = 0;
    int factorisations_ = 0;
};

} // namespace

bool solveActiveSet(const ExactPass& pass, SolverBodies& bodies, std::span<ContactRows> contacts,
                    std::span<Row* const> jointRows, double tolerance) {
    return ActiveSet(pass, bodies, contacts, jointRows).solve(tolerance);
}

} // namespace impulselab
