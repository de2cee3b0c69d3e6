#pragma once

#include "workshop/cases/dice.h"

#include <QString>

/// The ways in which two shapes can meet, from plain to nasty.
namespace impulselab::workshop {

struct TitledPair {
    QString title;
    BodySpec a;
    BodySpec b;
};

/// Apart, touching, overlapping, and one inside the other.
std::vector<TitledPair> pairsToSeparate(Dice& dice);

/// All overlap, and none deeply.
std::vector<TitledPair> pairsInContact(Dice& dice);

} // namespace impulselab::workshop
