#pragma once

#include <vector>

namespace impulselab {

/// Anderson acceleration, a secant method in many dimensions, for finding a guess that is its own
/// answer. Taking each answer as the next guess can circle or diverge, as it does when a linkage
/// passes through dead centre. This takes the mix of past answers whose errors cancel best.
class Anderson {
public:
    using Vector = std::vector<double>;

    Vector nextGuess(const Vector& guess, const Vector& answer);

private:
    /// How the error changed between tries, and how the answer did. The errors are orthonormal.
    struct Secant {
        Vector error;
        Vector answer;
    };

    /// Takes out of `from` all that the known secants account for.
    void reduce(Secant& from) const;

    std::vector<Secant> secants_;
    Secant last_;
};

} // namespace impulselab
