#include "gui/charts/chart_recipes.h"

#include "engine/playback/expression.h"
#include "gui/canvas/overlays/overlays.h"
#include "gui/charts/counted_charts.h"
#include "gui/charts/energy_accounts.h"
#include "gui/text/quantity_words.h"
#include "gui/text/words.h"
#include "gui/theme/theme.h"

namespace impulselab {
namespace {

QPen penOf(const QColor& colour, double width, Qt::PenStyle style = Qt::SolidLine) {
    return {colour, width, style, Qt::SquareCap, Qt::BevelJoin};
}
QPen penOf(Meaning meaning, double width, Qt::PenStyle style = Qt::SolidLine) {
    return penOf(theme::colourOf(meaning), width, style);
}

void add(ChartRecipe& recipe, const std::string& expression, const Curve& curve) {
    recipe.chart.curves.append(curve);
    recipe.sources.push_back({expression});
}

/// The curve is left out for as long as `amount` has been zero.
void addIfPresent(ChartRecipe& recipe, const std::string& expression, const Curve& curve,
                  const std::string& amount) {
    add(recipe, expression, curve);
    recipe.sources.back().amount = amount;
}

bool hasSprings(const WorldState& world) {
    return !std::ranges::all_of(world.joints, &Joint::isRigid);
}

void addLedger(ChartRecipe& recipe, const WorldState& world) {
    for (const EnergyAccount& account : energyAccounts()) {
        if ((account.amount == "work_in" && world.ledger.workIn == 0) ||
            (account.amount == "elastic" && !hasSprings(world))) {
            continue;
        }
        const int below = static_cast<int>(recipe.chart.curves.size()) - 1;
        addIfPresent(recipe, account.topOfStack,
                     {account.label, {}, account.fill, below, false, account.isSource()},
                     account.amount == "kinetic" ? "" : account.amount);
    }
}

struct Component {
    const char* quantity;
    QString label;
    Qt::PenStyle style;
    bool startsHidden = false;
};

/// Takes out of `unused` the colour that is most like a body's fill.
QColor takeLikest(QList<QColor>& unused, const QColor& fill) {
    if (unused.isEmpty()) {
        for (const Meaning hue : {Meaning::Velocity, Meaning::Overlap, Meaning::Gap,
                                  Meaning::ShapeA, Meaning::Friction, Meaning::Force}) {
            unused.append(theme::colourOf(hue));
        }
    }
    const auto likest = std::ranges::min_element(unused, {}, [&](const QColor& colour) {
        return std::abs(std::remainder(colour.hue() - fill.hue(), 360));
    });
    return unused.takeAt(std::distance(unused.begin(), likest));
}

/// A line's style tells the component. With several bodies, its colour tells the body.
void addBodies(ChartRecipe& recipe, const ChartChoice& choice, const Playback& playback,
               const std::vector<Component>& components) {
    const std::vector<std::string>& names = playback.names();
    const bool needsNames = choice.bodies.size() > 1 || choice.kind == ChartKind::Momentum;
    QList<QColor> unused;
    for (const BodyId body : choice.bodies) {
        const QColor colour = needsNames ? takeLikest(unused, fillOf(playback, body))
                                         : theme::colourOf(Meaning::Velocity);
        for (const Component& component : components) {
            add(recipe, playback.frame().expressionFor(body, component.quantity, names),
                {.label = needsNames ? Words::tr("%1, %2").arg(nameOf(body, names), component.label)
                                     : component.label,
                 .pen = penOf(colour, 1.6, component.style),
                 .startsHidden = component.startsHidden});
        }
    }
}

/// Whether the chart's bodies have kept to the other axis, so that this one has nothing to show.
bool isIdle(double Vec2::* axis, const ChartChoice& choice, const Playback& playback) {
    const auto moves = [&](double Vec2::* along) {
        return std::ranges::any_of(choice.bodies, [&](BodyId id) {
            const Series* series = playback.timeline().recording().series(
                playback.names()[id] + (along == &Vec2::x ? ".x" : ".y"));
            const double start = playback.timeline().start().poseOf(id).position.*along;
            return series == nullptr ||
                   std::abs(playback.state().velocityOf(id).linear.*along) > 1e-3 ||
                   std::ranges::any_of(series->samples(), [start](const Sample& sample) {
                       return std::abs(sample.value - start) > Tolerance{}.graze();
                   });
        });
    };
    return !moves(axis) && moves(axis == &Vec2::x ? &Vec2::y : &Vec2::x);
}

/// Those that the body can have. The net force is filled in, since its area is the impulse.
void addForces(ChartRecipe& recipe, BodyId id, const Playback& playback, bool isUpright) {
    const WorldState& world = playback.state();
    const Body& body = world.bodies[id];
    const std::string of = playback.names()[id] + '.';
    const QString jointForces = titleOfJointForcesOn(id, world);
    const bool hasWeight = world.settings.gravity != Vec2{};
    const QBrush fill = theme::faded(theme::colourOf(Meaning::Impulse));
    add(recipe, of + "force_x",
        {Words::tr("horizontal net force"), {}, fill, Curve::zero, isUpright});
    add(recipe, of + "force_y",
        {Words::tr("vertical net force"), {}, fill, Curve::zero, !isUpright});
    const auto addSize = [&](const char* quantity, const QString& label, const QPen& pen,
                             bool canAct) {
        if (canAct) {
            addIfPresent(recipe, of + quantity, {label, pen}, of + quantity);
        }
    };
    addSize("weight", Words::tr("weight"), penOf(Meaning::Force, 1.5, Qt::DotLine), hasWeight);
    addSize("normal_force", Words::tr("normal force"), penOf(Meaning::Normal, 1.5, Qt::DashLine),
            world.bodyCount() > 1);
    addSize("friction_force", Words::tr("friction"), penOf(Meaning::Friction, 2),
            world.bodyCount() > 1 && body.frictionAtRest() > 0);
    addSize("applied_force", Words::tr("applied force"), penOf(Meaning::Force, 2, Qt::DashLine),
            body.force != Vec2{} || world.ledger.workIn != 0);
    addSize("drag_force", Words::tr("drag"), penOf(Meaning::Velocity, 2),
            body.drag + body.airDrag > 0);
    addSize("joint_force", jointForces, penOf(Meaning::Gap, 2), !jointForces.isEmpty());
}

/// Curves that lie on top of each other must both show, so each has its own dashes.
void addOwnCurves(ChartRecipe& recipe, const ChartChoice& choice) {
    constexpr std::array hues{Meaning::Velocity, Meaning::Overlap, Meaning::Gap, Meaning::Friction};
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    for (std::size_t i = 0; i < choice.curves.size(); ++i) {
        const Plotted& curve = choice.curves[i];
        add(recipe, curve.expression,
            {curve.label,
             penOf(curve.colour == Meaning::None ? hues[i % hues.size()] : curve.colour, 2,
                   styles[i % styles.size()])});
    }
}

void addCustom(ChartRecipe& recipe, const ChartChoice& choice, const Playback& playback) {
    recipe.chart = {axisTitleOf(choice.upwards, playback),
                    choice.across == "time" ? Words::tr("time (s)")
                                            : axisTitleOf(choice.across, playback)};
    recipe.chart.countsAcross = choice.isByImpact();
    if (choice.curves.empty()) {
        add(recipe, choice.upwards,
            {.label = playback.scene().measurements.empty()
                          ? titleOfQuantity(choice.upwards, playback)
                          : Words::tr("simulated"),
             .pen = penOf(Meaning::None, 1.6),
             .drawn = choice.isByImpact() ? Drawn::AsDots : Drawn::AsLine});
    } else {
        recipe.chart.title.clear(); // The lesson gives one.
        addOwnCurves(recipe, choice);
    }
}

QString titleAbout(const ChartChoice& choice, const std::vector<std::string>& names,
                   const QString& unit) {
    if (choice.bodies.empty()) {
        return Words::tr("%1: click a body").arg(titleOf(choice.kind));
    }
    return choice.bodies.size() > 1
               ? QString("%1 (%2)").arg(titleOf(choice.kind), unit)
               : Words::tr("%1 of %2 (%3)")
                     .arg(titleOf(choice.kind), phraseFor(choice.bodies.front(), names), unit);
}

} // namespace

ChartChoice ChartChoice::of(const ChartSetting& setting, const std::string& theory,
                            const std::vector<std::string>& names) {
    const auto usable = [&](const std::string& expression, const std::string& otherwise) {
        try {
            return expression.empty() ? otherwise : quantityFor(expression, names).name;
        } catch (const std::invalid_argument&) {
            return otherwise;
        }
    };
    ChartChoice choice{setting.kind,
                       {},
                       usable(theory, ""),
                       usable(setting.upwards, "energy"),
                       usable(setting.across, "time"),
                       {},
                       setting.asBars};
    std::ranges::copy_if(
        setting.curves, std::back_inserter(choice.curves),
        [&](const Plotted& curve) { return !usable(curve.expression, "").empty(); });
    for (const std::string& name : setting.bodies) {
        if (std::ranges::count(names, name) > 0) {
            choice.bodies.push_back(findBody(name, names));
        }
    }
    return choice;
}

ChartChoice ChartChoice::withFirst(BodyId selected) const {
    ChartChoice choice = *this;
    if (selected != noBody) {
        std::erase(choice.bodies, selected);
        choice.bodies.insert(choice.bodies.begin(), selected);
    }
    return choice;
}

bool ChartChoice::isOverTime() const {
    return kind == ChartKind::Custom
               ? across == "time"
               : !hasNamedBars() && kind != ChartKind::Speeds && !isByBounce(kind);
}

std::string ChartChoice::quantityAcross() const {
    const char* usual = isByBounce(kind) ? "impacts" : "time";
    return kind == ChartKind::Custom ? across : usual;
}

bool ChartChoice::dependsOnZero(const std::vector<std::string>& names) const {
    if (kind != ChartKind::Custom) {
        return kind == ChartKind::Energy || kind == ChartKind::Ledger || kind == ChartKind::Bars;
    }
    const auto depends = [&](const std::string& expression) {
        return impulselab::dependsOnZero(expression, names);
    };
    return depends(across) ||
           (curves.empty() ? depends(upwards)
                           : std::ranges::any_of(curves, depends, &Plotted::expression));
}

QString titleOf(ChartKind kind) {
    const std::array titles{Words::tr("Energy"),      Words::tr("Energy transfers"),
                            Words::tr("Energy bars"), Words::tr("Momentum bars"),
                            Words::tr("Velocity"),    Words::tr("Position"),
                            Words::tr("Momentum"),    Words::tr("Acceleration"),
                            Words::tr("Forces"),      Words::tr("Speeds of all bodies"),
                            Words::tr("Residuals"),   Words::tr("Peak height"),
                            Words::tr("Energy lost"), Words::tr("Share lost"),
                            Words::tr("Restitution"), Words::tr("Any quantity…")};
    return titles[static_cast<std::size_t>(kind)];
}

ChartRecipe recipeFor(const ChartChoice& choice, const Playback& playback) {
    const std::vector<std::string>& names = playback.names();
    ChartRecipe recipe{{titleOf(choice.kind) + " (J)", Words::tr("time (s)")}};
    const Frame& frame = playback.frame();
    const auto framed = [&](const char* quantity) {
        return frame.expressionFor(noBody, quantity, names);
    };
    const bool xIsIdle = isIdle(&Vec2::x, choice, playback);
    const bool yIsIdle = isIdle(&Vec2::y, choice, playback);
    const Qt::PenStyle xStyle = yIsIdle ? Qt::SolidLine : Qt::DashLine;
    const QString horizontal = Words::tr("horizontal");
    const QString vertical = Words::tr("vertical");
    switch (choice.kind) {
    case ChartKind::Energy:
        add(recipe, framed("kinetic"), {Words::tr("kinetic"), penOf(Meaning::Velocity, 1.5)});
        addIfPresent(recipe, "gravitational",
                     {Words::tr("gravitational"), penOf(Meaning::Force, 1.5, Qt::DashLine)},
                     "gravitational");
        if (hasSprings(playback.state())) {
            addIfPresent(recipe, "elastic",
                         {Words::tr("elastic"), penOf(Meaning::Gap, 1.5, Qt::DashDotLine)},
                         "elastic");
        }
        add(recipe, framed("energy"), {Words::tr("total"), penOf(Meaning::None, 2.5)});
        if (!choice.theory.empty()) {
            add(recipe, choice.theory,
                {Words::tr("theory"),
                 QPen(theme::colourOf(Meaning::Overlap)
                          .lighter(theme::current() == Theme::Light ? 150 : 100),
                      2.5, Qt::DashLine, Qt::FlatCap)});
        }
        break;
    case ChartKind::Ledger:
        recipe.chart.upwards = Words::tr("Energy (J)");
        addLedger(recipe, playback.timeline().world().state());
        break;
    case ChartKind::Velocity:
        recipe.chart.title = titleAbout(choice, names, "m/s");
        addBodies(recipe, choice, playback,
                  {{"vx", horizontal, xStyle, xIsIdle},
                   {"vy", vertical, Qt::SolidLine, yIsIdle},
                   {"speed", Words::tr("speed"), Qt::DotLine, true},
                   {"omega", Words::tr("angular velocity (rad/s)"), Qt::DashDotLine, true}});
        break;
    case ChartKind::Position:
        recipe.chart.title = titleAbout(choice, names, "m");
        addBodies(recipe, choice, playback,
                  {{"x", horizontal, xStyle, xIsIdle},
                   {"y", Words::tr("height"), Qt::SolidLine, yIsIdle}});
        break;
    case ChartKind::Momentum:
        recipe.chart.title = titleOf(choice.kind) + " (kg·m/s)";
        addBodies(recipe, choice, playback,
                  {{"momentum_x", horizontal, xStyle, xIsIdle},
                   {"momentum_y", vertical, Qt::SolidLine, yIsIdle}});
        add(recipe, framed("momentum_x"),
            {.label = Words::tr("total, horizontal"),
             .pen = penOf(Meaning::None, 2.2, xStyle),
             .startsHidden = xIsIdle});
        add(recipe, framed("momentum_y"),
            {.label = Words::tr("total, vertical"),
             .pen = penOf(Meaning::None, 2.2),
             .startsHidden = yIsIdle});
        break;
    case ChartKind::Acceleration:
        recipe.chart.title = titleAbout(choice, names, "m/s²");
        addBodies(recipe, choice, playback,
                  {{"ax", horizontal, xStyle, xIsIdle}, {"ay", vertical, Qt::SolidLine, yIsIdle}});
        break;
    case ChartKind::Forces:
        if (choice.bodies.empty()) {
            recipe.chart.title = titleAbout(choice, names, "N");
        } else {
            recipe.chart.title =
                Words::tr("Forces on %1 (N)").arg(phraseFor(choice.bodies.front(), names));
            recipe.chart.upwards = Words::tr("Force (N)");
            addForces(recipe, choice.bodies.front(), playback, xIsIdle);
        }
        break;
    default:
        addCustom(recipe, choice, playback);
        break;
    }
    return recipe;
}

} // namespace impulselab
