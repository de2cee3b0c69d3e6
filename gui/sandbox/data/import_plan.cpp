#include "gui/sandbox/data/import_plan.h"

#include "engine/dynamics/queries.h"
#include "engine/measurement/column_kinds.h"
#include "engine/measurement/columns.h"
#include "engine/measurement/peak_lists.h"
#include "engine/measurement/units.h"
#include "engine/scene/spelling.h"
#include "gui/session/presentation.h"
#include "gui/text/words.h"

namespace impulselab {
namespace {

/// It starts with the question, unless the column names one of them.
UnitOffer offerOf(const Column& column, std::string_view base) {
    UnitOffer offer{{{UnitOffer::tr("Choose…")}}};
    for (const Unit& unit : knownUnits()) {
        if (unit.base == base) {
            offer.likeliest = &unit == unitNamed(column.unit) ? static_cast<int>(offer.units.size())
                                                              : offer.likeliest;
            offer.units.append({toQString(unit.name), unit.size});
        }
    }
    if (offer.units.size() == 1) {
        offer.units.append({base.empty() ? UnitOffer::tr("none") : toQString(base), 1});
        offer.likeliest = column.unit.empty() || column.unit == base ? 1 : 0;
    }
    return offer;
}

void suggest(UnitOffer& offer, const QString& title, const QString& reason) {
    offer.likeliest = static_cast<int>(std::ranges::find(offer.units, title, &UnitChoice::title) -
                                       offer.units.begin());
    offer.reason = reason;
}

/// As a ball does that falls, and a cart does not.
bool setsOffUpOrDown(const Playback& playback) {
    const auto size = [&](const char* name) {
        const std::string& body = playback.names()[playback.selected()];
        return std::abs(
            findQuantity(body + '.' + name, playback.names()).read({playback.timeline().start()}));
    };
    return size("vy") + size("ay") > size("vx") + size("ax") + 1e-6;
}

/// The swing of the first joint that the selected body hangs from; empty if there is none.
std::string swingOfSelected(const Playback& playback) {
    for (std::size_t i = 0; i < playback.scene().joints.size(); ++i) {
        const Joint& joint = playback.state().joints[i];
        if (joint.pair.has(playback.selected()) && joint.kind != JointKind::Slider &&
            joint.kind != JointKind::Weld) {
            return "joints[" + std::to_string(i) + "].swing";
        }
    }
    return {};
}

} // namespace

Recorded Recorded::in(const Table& table, std::optional<std::size_t> time, std::size_t value) {
    if (!time) {
        if (!couldBeHeight(table[value])) {
            throw DataError(UnitOffer::tr("these values are not heights, so they cannot be the "
                                          "peaks of a ball")
                                .toStdString());
        }
        return {.peaks = peaksIn(table, value)};
    }
    Recorded recorded{readingsOf(table, *time, value)};
    if (couldBeHeight(table[value])) {
        recorded.bounces = findBounces(recorded.readings);
    }
    return recorded;
}

UnitOffer UnitOffer::forTime(const Column& column) {
    UnitOffer offer = offerOf(column, "s");
    for (const int rate : {24, 25, 30, 50, 60, 120, 240, 480, 1000}) {
        offer.units.append({tr("frames, %1 a second").arg(rate), 1.0 / rate});
    }
    const bool areWhole =
        std::ranges::none_of(column.values, [](double time) { return time > std::floor(time); });
    if (offer.likeliest == 0 && column.unit.empty() && !areWhole) {
        suggest(offer, "s", tr("The times have no unit, and are taken as seconds."));
    }
    return offer;
}

UnitOffer UnitOffer::forValue(const Column& column, std::string_view base, const Recorded& recorded,
                              double secondsPerUnit) {
    UnitOffer offer = offerOf(column, base);
    const bool isOpen = offer.likeliest == 0 && unitNamed(column.unit) == nullptr && base == "m";
    if (recorded.bounces && base == "m" && secondsPerUnit > 0) {
        const double scale =
            scaleFromGravity(*recorded.bounces, secondsPerUnit, length(Settings{}.gravity));
        const auto isNear = [scale](const UnitChoice& unit) {
            return std::abs(std::log(unit.size / scale)) < 0.2;
        };
        const UnitChoice likeliest = std::ranges::min(offer.units, {}, std::not_fn(isNear));
        const double chosen = isOpen && isNear(likeliest) && column.unit.empty()
                                  ? likeliest.size
                                  : offer.units[offer.likeliest].size;
        const QString gravity = formatMeasure(length(Settings{}.gravity) * chosen / scale, "m/s²");
        offer.units.append({tr("whatever makes g come out right"), scale});
        if (isOpen && chosen > 0) {
            suggest(offer, likeliest.title,
                    tr("The heights have no unit. In %1, the ball falls at %2.")
                        .arg(likeliest.title, gravity));
        } else if (isOpen) {
            suggest(offer, offer.units.back().title,
                    tr("The heights have no known unit, so g gives their scale."));
        } else if (std::abs(std::log(chosen / scale)) > 0.03 && chosen > 0) {
            offer.reason =
                tr("The ball falls at %1, so the scale may be off. That does not change e.")
                    .arg(gravity);
        }
    } else if (isOpen && column.unit.empty() && !recorded.peaks.empty()) {
        const QString unit = recorded.peaks.front().height > 10 ? "cm" : "m";
        suggest(
            offer, unit,
            tr("The heights have no unit, and are taken as %1. That does not change e.").arg(unit));
    }
    return offer;
}

std::string quantityLike(const Column& column, const Recorded& recorded, const Playback& playback) {
    if (!playback.state().isDynamic(playback.selected())) {
        return {};
    }
    const Unit* unit = unitNamed(column.unit);
    std::string_view base = isCalled(column, {"θ", "theta", "angle"}) ? "rad" : "m";
    base = unit == nullptr ? base : unit->base;
    if (std::string swing = swingOfSelected(playback); base == "rad" && !swing.empty()) {
        return swing;
    }
    const bool isUpwards = recorded.bounces || !recorded.peaks.empty() ||
                           isCalled(column, {"h", "height"}) || setsOffUpOrDown(playback);
    const std::string axis = isUpwards ? "y" : "x";
    const std::map<std::string_view, std::string> byUnit{
        {"m/s", 'v' + axis}, {"m/s²", 'a' + axis}, {"kg·m/s", "momentum_" + axis},
        {"rad", "angle"},    {"rad/s", "omega"},   {"N", "net_force"},
        {"J", "kinetic"}};
    std::string_view name = byUnit.contains(base) ? byUnit.at(base) : axis;
    for (const BodyQuantity& entry : bodyQuantities()) {
        name = equalIgnoringCase(column.name, entry.name) ? entry.name : name;
    }
    return playback.names()[playback.selected()] + '.' + std::string(name);
}

double bouncingHeightOf(const Playback& playback, const std::string& quantity) {
    const BodyId body = bodyOfQuantity(quantity, playback.names());
    if (body == noBody || !quantity.ends_with(".y")) {
        return 0;
    }
    const WorldState& start = playback.timeline().start();
    const Vec2 centre = start.poseOf(body).position;
    for (const RayHit& hit : raycast(start, {centre, centre - Vec2{0, 1000}}, RayMode::All)) {
        if (hit.body != body) {
            return hit.point.y + centre.y - inspect(start).boxes[body].min.y;
        }
    }
    return 0;
}

std::optional<double> massTypedInGrams(const QString& text) {
    if (text.trimmed().isEmpty()) {
        return std::nullopt;
    }
    const std::optional<double> grams = readTypedNumber(QString(text).remove('g'));
    if (!grams || *grams <= 0) {
        throw DataError(
            UnitOffer::tr("type the mass in grams, such as 58, or leave it empty").toStdString());
    }
    return *grams / 1000;
}

Scene sceneOfDrop(const Measurement& measurement) {
    const std::vector<Vec2>& points = measurement.readings.points();
    const double start = points.empty() ? measurement.peaks.front().height
                                        : measurement.readings.at(0).value_or(points.front().y);
    const double drop = roundedTo(start > 0 ? start : 1, 4);
    const double radius = roundedTo(drop / 30, 1);
    Scene scene{
        .title = UnitOffer::tr("A real ball").toStdString(),
        .description = UnitOffer::tr("The engine's ball falls beside the one that was measured. "
                                     "Which e makes them agree?")
                           .toStdString(),
        .bodies = {{.name = "floor",
                    .shape = {.kind = ShapeKind::Box, .width = 60 * radius, .height = 2 * radius},
                    .position = {0, -2 * radius},
                    .type = BodyType::Static},
                   {.name = "ball",
                    .shape = {.radius = radius},
                    .position = {0, drop},
                    .mass = measurement.mass.value_or(BodySpec{}.mass),
                    .restitution = 0.8}},
        .measurements = {measurement}};
    Presentation{.view = Aabb{drop * Vec2{-0.6, -0.2}, drop * Vec2{0.6, 1.2}},
                 .overlays = {},
                 .sliders = {{"ball.restitution", 0, 1, UnitOffer::tr("Restitution of the ball")}},
                 .selected = 1}
        .writeInto(scene);
    return scene;
}

} // namespace impulselab
