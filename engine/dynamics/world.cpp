#include "engine/dynamics/world.h"

#include "engine/dynamics/detection/detection.h"
#include "engine/dynamics/queries.h"
#include "engine/dynamics/step.h"

#include <set>
#include <stdexcept>

namespace impulselab {
namespace {

std::set<BodyPair> touchingPairs(const WorldState& world) {
    std::set<BodyPair> pairs;
    for (const Touching& touching : contactsOf(world)) {
        pairs.insert(touching.pair);
    }
    return pairs;
}

void reportContacts(const std::set<BodyPair>& before, const WorldState& world,
                    const StepListeners& listeners) {
    const std::set<BodyPair> after = touchingPairs(world);
    std::set<BodyPair> during = after;
    during.insert(before.begin(), before.end());
    for (const Impact& impact : world.impacts) {
        if (impact.joint == Impact::noJoint) {
            during.insert(impact.pair);
        }
    }
    for (const BodyPair pair : during) {
        if (listeners.contactBegan && !before.contains(pair)) {
            listeners.contactBegan(pair);
        }
        if (listeners.contactEnded && !after.contains(pair)) {
            listeners.contactEnded(pair);
        }
    }
}

} // namespace

void World::step(const StepListeners& listeners) {
    const bool hearsContacts = listeners.contactBegan || listeners.contactEnded;
    const std::set<BodyPair> before = hearsContacts ? touchingPairs(state_) : std::set<BodyPair>();
    const std::vector<event::ChangeMade> made = makeDueChanges();
    if (std::exchange(state_.isEdited, false) || state_.steps == 0) {
        joinStaticBodies(state_);
    }
    scratch_.get().work.changesMade = made;
    runStep(state_, scratch_.get(), listeners);
    scratch_.get().work.changesMade = {};
    finishStep();
    if (hearsContacts) {
        reportContacts(before, state_, listeners);
    }
}

std::vector<event::ChangeMade> World::makeDueChanges() {
    std::vector<event::ChangeMade> made;
    while (!state_.changes.empty() && state_.isDue(state_.changes.front().time)) {
        const TimedChange change = state_.changes.front();
        state_.changes.erase(state_.changes.begin());
        const double before = state_.energy();
        change.make(*this, change);
        made.push_back({change.body, change.time, before, state_.energy()});
    }
    return made;
}

void World::finishStep() {
    ++state_.steps;
    state_.time = clockStart_ + static_cast<double>(++clockSteps_) * state_.settings.dt;
    state_.mostEnergyInPlay = std::max(state_.mostEnergyInPlay, state_.energyInPlay());
    const double everything =
        state_.energy() + state_.angularMomentum() + state_.ledger.numerical();
    if (!std::isfinite(everything)) {
        throw std::runtime_error("a value is no longer finite; try a smaller dt, softer springs or "
                                 "the exact method");
    }
}

} // namespace impulselab
