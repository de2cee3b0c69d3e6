// Drops a ball, and prints the events of the step in which it lands.
#include "engine/scene/scene.h"
#include "engine/trace/wording.h"

#include <iostream>

using namespace impulselab;

struct Printer : Observer {
    void onEvent(const Event& event, const std::source_location& /*where*/) override {
        std::cout << wordingOf(event).op << '\n';
    }
};

int main() {
    World world = makeWorld(
        {.bodies = {{.name = "floor", .shape = {.kind = ShapeKind::Box}, .type = BodyType::Static},
                    {.name = "ball", .position = {0, 3}, .restitution = 0.5}}});

    World before = world; // A copy is a snapshot.
    while (world.state().impactCount == 0) {
        before = world;
        world.step();
    }
    Printer printer;
    before.step({&printer});
    std::cout << "It landed at " << world.state().lastImpact.approachSpeed << " m/s.\n";
}
