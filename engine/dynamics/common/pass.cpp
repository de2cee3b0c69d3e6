#include "engine/dynamics/common/pass.h"

namespace impulselab {

void Pass::advanceClock() {
    for (const BodyId id : island.driven) {
        work.drivers.place(world, id, elapsedAtEnd());
    }
    island.clock += duration;
    island.timeLeft -= duration;
}

void placeDriven(const Pass& pass, Phase phase) {
    Workspace& work = pass.work;
    for (const BodyId id : pass.island.driven) {
        work.drivers.place(pass.world, id, pass.elapsed());
        const Body& body = pass.world.bodies[id];
        work.transforms[id] = frameOf(body.shape, body.pose);
        if (phase == Phase::Narrow || phase == Phase::Solve || phase == Phase::Move) {
            placeShapes(pass.world, work, {&id, 1});
            sweepBox(pass.world, body, pass.island.timeLeft, work.boxes[id]);
        }
        work.solverBodies[id] = work.trial[id] = {body.velocity};
    }
}

void buildJointRows(const Pass& pass, RowsFor purpose) {
    std::vector<JointRows>& all = pass.island.jointRows;
    all.clear();
    for (const int joint : pass.island.joints) {
        if (all.emplace_back(pass.world, joint, pass.work.solverBodies, purpose, pass.duration)
                .rows()
                .empty()) {
            all.pop_back();
        }
    }
}

} // namespace impulselab
