#include "gui/app/cli/command_line.h"

int main(int argc, char** argv) {
    return impulselab::runProgram(argc, argv);
}
