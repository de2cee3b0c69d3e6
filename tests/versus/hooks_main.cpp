#include "tests/support/loads.h"

#include <string_view>

// Runs one of the smaller loads, for tools/hook_cost.sh to count its instructions.

namespace impulselab::test {
namespace {

Scene loadNamed(std::string_view name) {
    if (name == "pyramid") {
        return pyramid(20);
    }
    return name == "pile" ? pile(22) : gas(32);
}

} // namespace
} // namespace impulselab::test

int main(int argc, char** argv) {
    impulselab::World world = makeWorld(impulselab::test::loadNamed(argc > 1 ? argv[1] : ""));
    for (int step = 0; step < 150; ++step) {
        world.step();
    }
}
