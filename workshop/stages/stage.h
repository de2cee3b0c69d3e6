#pragma once

#include "engine/trace/phase.h"
#include "workshop/cases/case.h"
#include "workshop/cases/dice.h"

#include <span>

namespace impulselab::workshop {

/// A usual mistake. Each case of its stage knows what answer it would give.
struct Mistake {
    Slips slip;
    const char* name; ///< For programs.
    Text sentence;
    const char* page; ///< That explains it, as LESSON#PAGE.

    /// It mostly answers that nothing happens, as any unfinished function does. So it is named
    /// only if it fits every case in which it would show.
    bool isSilent = false;
};

/// One function of a student's engine.
struct Stage {
    const char* name;
    Text title;
    Text task;
    const char* page; ///< That says how to write it.

    /// In which our engine does the same, unless the cases have a working of their own.
    Phase phase;

    /// From plain to nasty.
    Cases (*makeCases)(Dice& dice);
    std::vector<Mistake> mistakes;
};

/// In the order of stageNames.
std::span<const Stage> stages();

/// Throws std::invalid_argument.
const Stage& stageNamed(std::string_view name);

Stage moveStage();
Stage wallsStage();
Stage boundsStage();
Stage pairsStage();
Stage overlapStage();
Stage contactsStage();
Stage raysStage();
Stage massStage();
Stage impulseStage();
Stage frictionStage();
Stage stepStage();

} // namespace impulselab::workshop
