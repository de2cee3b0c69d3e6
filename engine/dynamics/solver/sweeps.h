#pragma once

#include "engine/dynamics/solver/row.h"

#include <vector>

namespace impulselab {

/// Goes through the rows again and again, but passes over a contact that nothing has disturbed
/// since its last turn. In a pile that is nearly at rest, the work then goes to where it still
/// moves.
class Sweeps {
public:
    /// A change of speed below `tolerance` disturbs nothing. With 0, every contact has every turn.
    void start(std::size_t bodyCount, double tolerance) {
        disturbedIn_.assign(tolerance > 0 ? bodyCount + 1 : 0, 0);
        tolerance_ = tolerance;
        sweep_ = 0;
    }

    double tolerance() const { return tolerance_; }

    /// One sweep. `solve` returns the change of speed that it made, and this returns the largest.
    template <class Rows, class Solve>
    double run(std::vector<Rows>& contacts, const Movers& movers, const Solve& solve) {
        double largest = 0;
        for (Rows& contact : contacts) {
            const auto [a, b] = contact.pair();
            if (tolerance_ == 0 || std::max(disturbedIn_[a + 1], disturbedIn_[b + 1]) >= sweep_) {
                largest = std::max(largest, note(contact.pair(), movers, solve(contact)));
            }
        }
        ++sweep_;
        return largest;
    }

    /// For joints, which are few, and may turn from one sweep to the next.
    template <class Rows, class Solve>
    double runAll(std::vector<Rows>& joints, const Movers& movers, const Solve& solve) {
        double largest = 0;
        for (Rows& joint : joints) {
            largest = std::max(largest, note(joint.pair(), movers, solve(joint)));
        }
        return largest;
    }

private:
    double note(BodyPair pair, const Movers& movers, double change) {
        if (tolerance_ > 0 && change > tolerance_) {
            for (const BodyId body : {pair.a, pair.b}) {
                disturbedIn_[body + 1] = movers[body].inverseMass > 0 ? sweep_ + 1 : 0;
            }
        }
        return change;
    }

    std::vector<int> disturbedIn_; ///< For noBody and each body: the last sweep that did, from 1.
    double tolerance_ = 0;
    int sweep_ = 0;
};

} // namespace impulselab
