#include "gui/sandbox/editor/forms/typed_shapes.h"

#include "engine/scene/limits.h"
#include "engine/scene/scene_file.h"
#include "gui/sandbox/editor/outline.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTimer>

namespace impulselab {
namespace {

constexpr qsizetype longestText = 20'000;

[[noreturn]] void refuse(const QString& cause) {
    throw SceneError(cause.toStdString());
}

/// Without comments, declarations, and the sizes of arrays.
QString bareTextOf(QString text) {
    static const QRegularExpression aside(R"((//|#).*|/\*[\s\S]*?\*/|<[^<>]*>|(?<=\w)\[\d*\])");
    return text.replace(u'−', '-').remove(aside);
}

/// Anything else that has a digit in it is refused, so that "1/2" is never read as 1 and 2.
std::vector<double> numbersIn(const QString& text) {
    static const QRegularExpression separators(R"([\s,;:="'()\[\]{}]+)",
                                               QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression name(R"(^[\p{L}_&][\w.&]*$)");
    static const QRegularExpression suffix("[fF]$");
    std::vector<double> numbers;
    for (const QString& word : text.split(separators, Qt::SkipEmptyParts)) {
        if (word.contains(name)) {
            continue;
        }
        bool isNumber = false;
        numbers.push_back(QString(word).remove(suffix).toDouble(&isNumber));
        if (!isNumber || !(std::abs(numbers.back()) <= limits::coordinate)) {
            refuse(Words::tr("“%1” is not a number between −%2 and %2")
                       .arg(word.left(30), editableNumber(limits::coordinate, 9)));
        }
    }
    return numbers;
}

/// What the brackets hold that open at this depth.
QStringList groupsAt(const QString& text, int wanted) {
    QStringList groups;
    int depth = 0;
    for (const QChar letter : text) {
        depth -= QStringView(u")]}").contains(letter) ? 1 : 0;
        if (depth > wanted && !groups.isEmpty()) {
            groups.back() += letter;
        }
        if (QStringView(u"([{").contains(letter) && depth++ == wanted) {
            groups.append(QString());
        }
    }
    return groups;
}

/// By an empty line, a line each, a semicolon, or brackets: the first way that gives two.
QStringList twoPartsOf(const QString& text) {
    for (QStringList parts : {text.split(QRegularExpression(R"(\n\s*\n)")), text.split('\n'),
                              text.split(';'), groupsAt(text, 0), groupsAt(text, 1)}) {
        parts.removeIf([](const QString& part) { return numbersIn(part).empty(); });
        if (parts.size() == 2) {
            return parts;
        }
    }
    refuse(Words::tr(
        "two shapes are needed; give each a line of its own, or put an empty line between them"));
}

BodySpec bodyOf(const QString& text) {
    const std::vector<double> numbers = numbersIn(text);
    const QString kind = text.trimmed().toLower();
    if (kind.startsWith("box") && (numbers.size() == 4 || numbers.size() == 5)) {
        BodySpec box{.shape = {ShapeKind::Box}, .position = {numbers[0], numbers[1]}};
        box.shape.width = numbers[2];
        box.shape.height = numbers[3];
        box.angleDegrees = numbers.size() == 5 ? numbers[4] : 0;
        return box;
    }
    if (numbers.size() == 3) {
        BodySpec circle{.shape = {ShapeKind::Circle}, .position = {numbers[0], numbers[1]}};
        circle.shape.radius = numbers[2];
        return circle;
    }
    const std::vector<Vec2> corners = cornersIn(text);
    Shape::polygon(corners); // It says what is wrong with them.
    return polygonThrough(corners);
}

} // namespace

std::vector<Vec2> cornersIn(const QString& text) {
    const std::vector<double> numbers = numbersIn(bareTextOf(text));
    if (numbers.size() % 2 != 0) {
        refuse(Words::tr("each corner needs an x and a y, like (0, 1.5)"));
    }
    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        corners.push_back({numbers[i], numbers[i + 1]});
    }
    return corners;
}

Scene sceneOfTwoShapes(const QString& text) {
    if (text.size() > longestText) {
        refuse(Words::tr("this is over %1 characters long").arg(longestText));
    }
    Scene scene;
    scene.title = Words::tr("Two shapes").toStdString();
    scene.world.gravity = {};
    scene.world.continuous = false;
    for (const QString& part : twoPartsOf(bareTextOf(text))) {
        const QString name = scene.bodies.empty() ? "A" : "B";
        try {
            scene.bodies.push_back(bodyOf(part));
            scene.bodies.back().name = name.toStdString();
            checkScene(scene);
        } catch (const std::exception& problem) {
            refuse(Words::tr("shape %1: %2").arg(name, problem.what()));
        }
    }
    return scene;
}

void askForShapes(QWidget* window, const std::function<void(const Scene&)>& use) {
    auto* box = named(new QPlainTextEdit, "twoShapes");
    box->setAccessibleName(Words::tr("Two shapes"));
    box->setPlaceholderText("(0, 0) (2, 0) (1, 1.5)\ncircle 2 1 0.75");
    box->setTabChangesFocus(true);
    box->setMinimumWidth(380);
    askInForm(window, Words::tr("Test two shapes"), {{Words::tr("Shapes"), box}},
              Words::tr("A line for each: corners in order, as your program has them, or “circle x "
                        "y radius”, or “box x y width height degrees”. Write 0.5, with a point."),
              [window, box, use] {
                  // Once the form has closed, since there may be a question to ask.
                  QTimer::singleShot(
                      0, window,
                      [use, scene = sceneOfTwoShapes(box->toPlainText())] { use(scene); });
              });
    box->setFocus();
}

} // namespace impulselab
