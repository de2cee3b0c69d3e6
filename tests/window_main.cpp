#include "tests/support/test_program.h"

#include <QApplication>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_Use96Dpi);
    return impulselab::test::runNamedTest(QApplication::arguments());
}
