#include "engine/playback/expression.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

using namespace impulselab;
using namespace impulselab::test;

namespace {

const std::vector<std::string> oddNames{"8ball", "Cart A", "=a, \"b\"", "1", "мяч", "a−b", "x.y"};

/// In step 5, with each body's vy equal to its place in the list, from 1.
WorldState oddWorld() {
    WorldState world;
    world.steps = 5;
    for (std::size_t place = 1; place <= oddNames.size(); ++place) {
        world.bodies.push_back({.velocity = {{0, static_cast<double>(place)}}});
    }
    return world;
}

} // namespace

class ExpressionTest : public QObject {
    Q_OBJECT

private slots:
    void itMeansWhatItSays_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("value");
        const auto row = [](const char* text, double value) {
            QTest::newRow(text) << text << value;
        };
        row("(step+1)/3 == 2", 1);
        row("(step + 2) * 0.1 / 7 == 7 * 0.1 / 7", 1);
        row("0.5 && 1", 1);
        row("0.5 || 0", 1);
        row("-2^2 + 2^3^2 - 8/4/2 - 1", 506);
        row("1 < 2 && 2 != 2 ? 7 : step >= 5 ? 8 : 9", 8);
        row("sqrt(-1) && 1", 0);
        row("0/0 || 0", 0);
        row("0/0 != 1", 0);
        row("0/0 ? 3 : 4", 4);
        row("sqrt (4) * max (1, 2)", 4);
        row("step\u00A0−\u202F1e−1 * −10", 6);
        row("8ball.vy+1e1+2.e1", 31);
        row("2 * \"Cart A\".vy", 4);
        row("“Cart A”.vy − 'Cart A'.vy", 0);
        row(R"("=a, ""b""".vy == 3)", 1);
        row("1.vy + мяч.vy + a−b.vy + x.y.vy", 22);
    }

    void itMeansWhatItSays() {
        const QFETCH(QString, text);
        const QFETCH(double, value);
        QCOMPARE(Expression(text.toStdString(), oddNames).evaluate({oddWorld()}), value);
    }

    void whatIsNotANumberDoesNotHold() {
        QVERIFY(!Expression("sqrt(step - 6)", {}).holds({oddWorld()}));
        QVERIFY(Expression("sqrt(step - 4)", {}).holds({oddWorld()}));
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* text, const char* message) {
            QTest::newRow(text) << text << message;
        };
        row("2 * Cart A.vy", R"(like "Cart A".x)");
        row(R"("Cart B".vy + 1)", R"(did you mean "Cart A"?)");
        row("step = 3", "write ==");
        row("1,5 * step", "with a point");
        row("sqr(4)", R"(no function is named "sqr")");
        row("step time", R"("time" is out of place)");
        row("(step + 1", "never closed");
        row("step +", "ends too soon");
    }

    void mistakesAreNamed() {
        const QFETCH(QString, text);
        const QFETCH(QString, message);
        VERIFY_CONTAINS(messageOf<std::invalid_argument>(
                            [&] { return Expression(text.toStdString(), oddNames); }),
                        message);
    }
};

REGISTER_TEST(ExpressionTest)
#include "expression_test.moc"
