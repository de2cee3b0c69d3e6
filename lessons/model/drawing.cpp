#include "lessons/model/drawing.h"

#include "engine/playback/expression_words.h"
#include "lessons/text/direction_values.h"
#include "lessons/text/display.h"

#include <QStringList>

namespace impulselab {

namespace {

Drawing::Place readPlace(const QString& text, const std::vector<std::string>& names,
                         const std::string& parameter) {
    if (!text.startsWith('(')) {
        const std::string name = spelt(names[findBody(text.toStdString(), names)]);
        return {{name + ".x", names}, {name + ".y", names}};
    }
    const QStringList sides =
        splitOutsideBrackets(text.mid(1).chopped(text.endsWith(')') ? 1 : 0), ",");
    if (sides.size() != 2 || !text.endsWith(')')) {
        throw std::invalid_argument("a place is a body's name, or is written like (ball.x, 0)");
    }
    return {{sides[0].toStdString(), names, parameter}, {sides[1].toStdString(), names, parameter}};
}

} // namespace

std::vector<Vec2> Drawing::pointsAt(const Moment& moment) const {
    constexpr int curvePieces = 160;
    const int pieces = kind == Kind::Curve ? curvePieces : 0;
    std::vector<Vec2> points;
    for (const Place& place : places) {
        for (int i = 0; i <= pieces; ++i) {
            const double t = range.min + (range.max - range.min) * i / curvePieces;
            points.push_back({place.x.evaluate(moment, t), place.y.evaluate(moment, t)});
            if (!std::isfinite(length(points.back()))) {
                return {};
            }
        }
    }
    return points;
}

Meaning takeColour(QString& text) {
    const QStringList parts = splitOutsideBrackets(text, " as ", 2);
    text = parts.front();
    return parts.size() == 2 ? lookUp(meaningNames, parts.back(), "colour") : Meaning::None;
}

Drawing readDrawing(Drawing::Kind kind, const QString& value,
                    const std::vector<std::string>& bodyNames) {
    using enum Drawing::Kind;
    const QStringList parts = splitOutsideBrackets(value, ",", 2);
    QString where = parts.front();
    Drawing drawing{.kind = kind,
                    .colour = takeColour(where),
                    .label = parseLiveText(parts.value(1), bodyNames)};
    if (kind == Curve) {
        const QStringList curve =
            partsOf(where, R"((\(.+\)) for t from (\S+) to (\S+))", "(t, t^2) for t from 0 to 2");
        where = curve[1];
        drawing.range = {numberIn(curve[2]), numberIn(curve[3])};
    }
    for (const QString& place : splitOutsideBrackets(where, " to ")) {
        drawing.places.push_back(readPlace(place, bodyNames, kind == Curve ? "t" : ""));
    }
    if (kind == Label && !where.startsWith('(')) {
        drawing.body = findBody(where.toStdString(), bodyNames);
    }
    const bool isPath = kind != Label && kind != Curve;
    if (isPath != (drawing.places.size() > 1)) {
        throw std::invalid_argument(isPath ? R"(give two or more places, with "to" between them)"
                                           : "give just one place");
    }
    return drawing;
}

} // namespace impulselab
