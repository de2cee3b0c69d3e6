#include "tests/support/made_up_films/person.h"

#include <algorithm>

namespace impulselab::test::made_up {
namespace {

/// The elbow or knee of a limb that has two bones of one length, and bends towards `bend`.
Vec3 middleJoint(Vec3 from, Vec3 to, double bone, Vec3 bend) {
    const Vec3 axis = unit(to - from);
    const double half = length(to - from) / 2;
    const double height = std::sqrt(std::max(0.0, bone * bone - half * half));
    return mix(from, to, 0.5) + height * unit(bend - dot(bend, axis) * axis);
}

} // namespace

Person::Person(const MadeUpFilm& film, const Motion& motion)
    : film_(film), motion_(motion), chance_(film.seed, Purpose::Person), sway_(chance_, 0.1, 0.6),
      gesture_(chance_, 0.2, 1.2), facing_(film.personOnLeft ? 1 : -1),
      gripRadius_(film.ballRadius),
      skin_(chance_.oneOf<QRgb>({0xe8bea0, 0xdcaa88, 0xc08c64, 0x8e5e3e, 0x62402c})),
      hair_(chance_.oneOf<QRgb>({0x1e1a18, 0x3c2a1e, 0x684626, 0xb49458})),
      shirt_(chance_.colour(210, 35, film.stripedClothes ? 150 : 240)),
      trousers_(chance_.oneOf<QRgb>({0x26282e, 0x34486a, 0x5a7496, 0x77777a, 0xa89878})),
      shoes_(chance_.oneOf<QRgb>({0xeeeeea, 0xeeeeea, 0x222224, 0x50382a, 0xc03830})),
      shirtFinish_(film.stripedClothes ? Finish::Stripes : Finish::Cloth),
      longSleeves_(chance_.happens(0.5)), pause_(chance_.between(0.05, 0.6)),
      withdrawal_(chance_.between(0.45, 1.1)), walkStart_(film.heldFor + chance_.between(0.3, 1.2)),
      shoulderHeight_(std::max(chance_.between(1.28, 1.48), motion.heldAt(0).y - 0.25)) {
    const Vec3 held = motion.heldAt(film.heldFor);
    const bool behind = film.personBehindBall || film.subject == MadeUpFilm::Subject::Cart ||
                        film.subject == MadeUpFilm::Subject::TwoCarts;
    const double gap = behind ? chance_.between(0, 0.12) : chance_.between(0.45, 0.62);
    place_ = {held.x - facing_ * gap, 0, behind ? -0.45 : -0.14};
}

double Person::distanceWalked(double time) const {
    return film_.personWalks ? 1.32 * smoothStep((time - walkStart_) / 3) : 0;
}

void Person::addTo(std::vector<Solid>& solids, double time) const {
    const double walked = distanceWalked(time);
    const double sinceRelease = time - film_.heldFor;
    const double relaxed = smoothStep((sinceRelease - pause_) / withdrawal_);
    const Vec3 grip = motion_.heldAt(time) +
                      Vec3{-facing_ * (0.6 * gripRadius_ + 0.03), 0.8 * gripRadius_ + 0.02, -0.005};

    // The person stoops to hold something low, and bobs while walking.
    const double stoop = (1 - relaxed) * std::clamp(shoulderHeight_ - 0.5 - grip.y, 0.0, 0.45);
    const double bobbing = 0.012 * (1 - std::cos(walked * fullTurn / 0.44));
    const Vec3 hips = place_ + Vec3{0.012 * sway_.at(time) - facing_ * walked,
                                    0.63 * shoulderHeight_ - 0.6 * stoop - bobbing, 0};
    const Vec3 neck = hips + Vec3{0.014 * sway_.at(time - 0.3) + facing_ * 0.5 * stoop,
                                  0.37 * shoulderHeight_ - 0.4 * stoop, 0};
    addLegs(solids, hips, walked);
    addTrunk(solids, hips, neck);

    const double swing = 0.08 * std::sin(walked * fullTurn / 0.88);
    const auto shoulder = [&](double side) { return neck + Vec3{side * 0.175, -0.04, 0.01}; };
    const auto hanging = [&](double side) {
        const double gesture = gesture_.at(time + 5 * side);
        return shoulder(side) +
               Vec3{side * (0.04 + swing) + 0.015 * gesture, -0.57 + 0.02 * gesture * gesture, 0.1};
    };
    const double opening = smoothStep(sinceRelease / 0.1);
    const Vec3 flinch = smoothStep(sinceRelease / 0.25) * Vec3{-facing_ * 0.025, 0.02, 0};
    const Vec3 hand = mix(grip + flinch, hanging(facing_), relaxed);
    addArm(solids, shoulder(-facing_), hanging(-facing_), -facing_);
    addArm(solids, shoulder(facing_), hand, facing_);
    addFingers(solids, hand, opening, relaxed);
}

void Person::addLegs(std::vector<Solid>& solids, Vec3 hips, double walked) const {
    for (const double side : {-1.0, 1.0}) {
        // Each foot stays on the floor for half a stride, and swings forward in the other half.
        constexpr double stride = 0.44;
        const double strides = walked / stride + (side == facing_ ? 0.5 : 1);
        const double step = smoothStep(2 * (strides - std::floor(strides)));
        const double travel = stride * (std::floor(strides) + step - 1);
        const double lift = 0.05 * std::sin(step * fullTurn / 2);
        const Vec3 ankle = place_ + Vec3{side * 0.11 - facing_ * travel, 0.09 + lift, 0};
        const Vec3 hip = hips + Vec3{side * 0.08, 0, 0};
        const double bone = (0.63 * shoulderHeight_ - 0.09) / 2;
        const Vec3 knee = middleJoint(hip, ankle, bone, {0.25 * side, 0, 1});
        const Vec3 heel = ankle + Vec3{0, -0.05, -0.02};
        solids.push_back({heel, heel + Vec3{side * 0.08, -0.008, 0.13}, 0.042, 0.034, shoes_});
        solids.push_back({knee, ankle + Vec3{0, 0.02, 0}, 0.06, 0.043, trousers_, Finish::Cloth});
        solids.push_back({hip, knee, 0.088, 0.061, trousers_, Finish::Cloth});
    }
}

void Person::addTrunk(std::vector<Solid>& solids, Vec3 hips, Vec3 neck) const {
    const Vec3 front{0, 0, 0.06};
    const Vec3 head = neck + Vec3{0.5 * (neck.x - hips.x) + facing_ * 0.01, 0.17, 0.07};
    const Vec3 shoulders = neck + Vec3{0, -0.04, 0.02};
    const Vec3 across{0.15, 0, 0};
    solids.push_back({neck, head - Vec3{0, 0.05, 0.07}, 0.05, 0.045, skin_.darker(115)});
    solids.push_back({shoulders - across, shoulders + across, 0.06, 0.06, shirt_, Finish::Cloth});
    solids.push_back({hips + front + Vec3{0, 0.09, 0}, neck + front - Vec3{0, 0.15, 0}, 0.16, 0.17,
                      shirt_, shirtFinish_});
    solids.push_back({head + Vec3{0, 0.035, -0.01}, head + Vec3{-facing_ * 0.015, 0, -0.01}, 0.088,
                      0.088, hair_});
    solids.push_back({head + Vec3{facing_ * 0.01, 0.005, 0},
                      head + Vec3{facing_ * 0.018, -0.055, 0}, 0.072, 0.056, skin_});
    for (const double side : {-1.0, 1.0}) {
        const Vec3 eye = head + Vec3{facing_ * 0.022 + side * 0.028, 0, 0.01};
        solids.push_back({eye, eye + Vec3{side * 0.01, 0, 0}, 0.007, 0.005, hair_});
    }
}

void Person::addArm(std::vector<Solid>& solids, Vec3 shoulder, Vec3 hand, double outwards) const {
    const Vec3 elbow = middleJoint(shoulder, hand, 0.3, {0.5 * outwards, -1, 0});
    const Vec3 wrist = hand + 0.06 * unit(elbow - hand);
    solids.push_back({elbow, wrist, 0.039, 0.027, longSleeves_ ? shirt_ : skin_,
                      longSleeves_ ? shirtFinish_ : Finish::Smooth});
    solids.push_back({shoulder, elbow, 0.053, 0.043, shirt_, shirtFinish_});
    solids.push_back({wrist, hand, 0.026, 0.034, skin_});
}

void Person::addFingers(std::vector<Solid>& solids, Vec3 hand, double opening,
                        double relaxed) const {
    // The fingers curl over the top of the ball, and the thumb presses on its near side.
    const double reach = std::min(gripRadius_, 0.04);
    for (int finger = 0; finger < 3; ++finger) {
        const double depth = -0.01 * finger;
        const Vec3 knuckle = mix(Vec3{facing_ * (0.035 + reach), -0.004 + 0.015 * opening, depth},
                                 Vec3{0.014 * (finger - 1), -0.05, depth}, relaxed);
        const Vec3 tip = mix(
            Vec3{facing_ * (0.02 + 0.025 * opening - 0.006 * finger), -0.035 + 0.025 * opening, 0},
            Vec3{0, -0.03, 0}, relaxed);
        solids.push_back({hand, hand + knuckle, 0.014, 0.01, skin_});
        solids.push_back({hand + knuckle, hand + knuckle + tip, 0.01, 0.008, skin_});
    }
    const Vec3 thumb{facing_ * (0.022 - 0.03 * opening), -0.025 - 0.7 * reach, 0.03};
    solids.push_back({hand, hand + thumb, 0.015, 0.009, skin_});
}

} // namespace impulselab::test::made_up
