#include "engine/dynamics/exact/linear/anderson.h"

#include "engine/dynamics/exact/tuning.h"

#include <cmath>
#include <numeric>

namespace impulselab {
namespace {

double productOf(const Anderson::Vector& a, const Anderson::Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void addTo(Anderson::Vector& sum, double factor, const Anderson::Vector& term) {
    for (std::size_t i = 0; i < sum.size(); ++i) {
        sum[i] += factor * term[i];
    }
}

} // namespace

void Anderson::reduce(Secant& from) const {
    for (const Secant& secant : secants_) {
        const double share = productOf(from.error, secant.error);
        addTo(from.error, -share, secant.error);
        addTo(from.answer, -share, secant.answer);
    }
}

Anderson::Vector Anderson::nextGuess(const Vector& guess, const Vector& answer) {

    Secant now{answer, answer};
    addTo(now.error, -1, guess);
    if (!last_.error.empty()) {
        Secant change = now;
        addTo(change.error, -1, last_.error);
        addTo(change.answer, -1, last_.answer);
        if (secants_.size() == exactTuning.mostSecants) {
            secants_.erase(secants_.begin());
        }
        const double whole = productOf(change.error, change.error);
        reduce(change);
        if (const double fresh = productOf(change.error, change.error);
            fresh > exactTuning.leastIndependence * whole) {
            Secant& unit = secants_.emplace_back(Vector(answer.size()), Vector(answer.size()));
            addTo(unit.error, 1 / std::sqrt(fresh), change.error);
            addTo(unit.answer, 1 / std::sqrt(fresh), change.answer);
        }
    }
    last_ = now;
    reduce(now);
    return now.answer;
}

} // namespace impulselab
