#include "tests/bench/benchmarks.h"

#include <QApplication>

#include <iostream>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QString wanted = QApplication::arguments().value(1);
    const std::initializer_list<std::pair<const char*, void (*)()>> benchmarks{
        {"accuracy", impulselab::bench::accuracy}, {"broad", impulselab::bench::broadPhases},
        {"charts", impulselab::bench::charts},     {"frames", impulselab::bench::frames},
        {"films", impulselab::bench::films},       {"debugger", impulselab::bench::debugger},
        {"stalls", impulselab::bench::stalls}};
    bool ranAny = false;
    for (const auto& [name, run] : benchmarks) {
        if (wanted.isEmpty() || wanted == name) {
            std::cout << "\n## " << name << "\n\n";
            run();
            ranAny = true;
        }
    }
    if (!ranAny) {
        std::cerr << "There is no such benchmark; see ./lab help.\n";
    }
    return ranAny ? 0 : 2;
}
