#pragma once

#include "engine/dynamics/pass.h"

namespace impulselab {

/// Impacts that happen together: one set of impulses, found for all of their points at once.
/// It works on work.movers, and on work.contactRows with their target speeds already set.
class ImpactRound {
public:
    explicit ImpactRound(Pass& pass);

    /// Restitution first, then friction, so that neither can add energy. Books the losses,
    /// records the impacts, and returns how many visits to contacts and joints that took.
    std::int64_t resolve();

    /// With no contact in the round: takes out any speed along the rods and hinges.
    /// Returns the work done.
    double stopJoints();

private:
    enum class Part : std::uint8_t { Normals, Friction };

    void findImpulses(Part part);
    double applyJointImpulses();
    void bounce(std::span<Impact> impacts);
    void grip(std::span<Impact> impacts);
    std::vector<int> countPushesOnEachBody() const;

    Pass& pass_;
    Movers& movers_;
    std::vector<ContactRows>& contacts_;
    std::vector<JointRows>& joints_;
    std::int64_t visits_ = 0;
};

} // namespace impulselab
