#pragma once

#include "tests/support/made_up_films/motion.h"
#include "tests/support/made_up_films/solid.h"

namespace impulselab::test::made_up {

/// Someone who holds the subject, lets go, pulls the hand back, sways and may walk away.
class Person {
public:
    Person(const MadeUpFilm& film, const Motion& motion);

    void addTo(std::vector<Solid>& solids, double time) const;

private:
    double distanceWalked(double time) const;
    void addLegs(std::vector<Solid>& solids, Vec3 hips, double walked) const;
    void addTrunk(std::vector<Solid>& solids, Vec3 hips, Vec3 neck) const;
    void addArm(std::vector<Solid>& solids, Vec3 shoulder, Vec3 hand, double outwards) const;
    void addFingers(std::vector<Solid>& solids, Vec3 hand, double opening, double relaxed) const;

    const MadeUpFilm& film_;
    const Motion& motion_;
    Chance chance_;
    Wobble sway_;
    Wobble gesture_;
    double facing_; ///< 1 if the subject is to the person's right in the picture, and otherwise -1.
    double gripRadius_;
    QColor skin_;
    QColor hair_;
    QColor shirt_;
    QColor trousers_;
    QColor shoes_;
    Finish shirtFinish_;
    bool longSleeves_;
    double pause_;      ///< Between letting go and pulling the hand back.
    double withdrawal_; ///< The time that pulling it back takes.
    double walkStart_;
    double shoulderHeight_;
    Vec3 place_;
};

} // namespace impulselab::test::made_up
