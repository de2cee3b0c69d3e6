#include "gui/charts/chart_recipes.h"

#include "engine/playback/expression.h"
#include "gui/canvas/overlays/overlays.h"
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
    recipe.expressions.push_back(expression);
}

struct Account {
    QString label;
    const char* amount;
    const char* topOfStack;
    QBrush fill;
};

/// Numerical error is hatched: it is no kind of energy. Taking it off leaves the top edge level.
std::array<Account, 6> accounts() {
    const auto tint = [](Meaning meaning) {
        return QBrush(theme::faded(theme::colourOf(meaning)).darker(106));
    };
    return {
        {{Words::tr("potential"), "potential", "potential", tint(Meaning::Force)},
         {Words::tr("kinetic"), "kinetic", "energy", tint(Meaning::Velocity)},
         {Words::tr("lost to impacts"), "lost_impact", "energy + lost_impact", tint(Meaning::Loss)},
         {Words::tr("lost to friction"), "lost_friction", "energy + lost_impact + lost_friction",
          tint(Meaning::Friction)},
         {Words::tr("lost to damping"), "lost_damping",
          "energy + lost_impact + lost_friction + lost_damping", theme::faded(theme::softInk())},
         {Words::tr("numerical error"),
          "numerical",
          "energy + lost_impact + lost_friction + lost_damping - numerical",
          {theme::ink(), Qt::DiagCrossPattern}}}};
}

void addAccounts(ChartRecipe& recipe, bool stacked) {
    for (const Account& account : accounts()) {
        const int below = stacked ? static_cast<int>(recipe.chart.curves.size()) - 1 : Curve::zero;
        add(recipe, stacked ? account.topOfStack : account.amount,
            {account.label, {}, account.fill, below});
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
            add(recipe, names[body] + '.' + component.quantity,
                {.label =
                     needsNames ? nameOf(body, names) + ' ' + component.label : component.label,
                 .pen = penOf(colour, 1.6, component.style),
                 .startsHidden = component.startsHidden});
        }
    }
}

/// Curves that lie on top of each other must both show, so each has its own dashes.
void addOwnCurves(ChartRecipe& recipe, const ChartChoice& choice) {
    constexpr std::array hues{Meaning::Velocity, Meaning::Overlap, Meaning::Gap, Meaning::Friction};
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    recipe.chart = {choice.title,
                    choice.across == "time" ? Words::tr("time (s)") : choice.acrossTitle};
    for (std::size_t i = 0; i < choice.curves.size(); ++i) {
        const Plotted& curve = choice.curves[i];
        add(recipe, curve.expression,
            {curve.label,
             penOf(curve.colour == Meaning::None ? hues[i % hues.size()] : curve.colour, 2,
                   styles[i % styles.size()])});
    }
}

QString axisTitle(const std::string& text, const std::vector<std::string>& names) {
    return withUnit(toQString(text), quantityFor(text, names).unit);
}

QString titleAbout(const ChartChoice& choice, const std::vector<std::string>& names,
                   const QString& unit) {
    if (choice.bodies.empty()) {
        return Words::tr("%1: click a body").arg(titleOf(choice.kind));
    }
    return choice.bodies.size() > 1
               ? QString("%1 (%2)").arg(titleOf(choice.kind), unit)
               : Words::tr("%1 of %2 (%3)")
                     .arg(titleOf(choice.kind), nameOf(choice.bodies.front(), names), unit);
}

} // namespace

QString titleOf(ChartKind kind) {
    const std::array titles{Words::tr("Energy"),       Words::tr("Energy ledger"),
                            Words::tr("Energy bars"),  Words::tr("Velocity"),
                            Words::tr("Position"),     Words::tr("Momentum"),
                            Words::tr("Any quantity…")};
    return titles[static_cast<std::size_t>(kind)];
}

ChartRecipe recipeFor(const ChartChoice& choice, const Playback& playback) {
    const std::vector<std::string>& names = playback.names();
    ChartRecipe recipe{{titleOf(choice.kind) + " (J)",
                        choice.kind == ChartKind::Bars ? QString() : Words::tr("time (s)")}};
    switch (choice.kind) {
    case ChartKind::Energy:
        add(recipe, "kinetic", {Words::tr("kinetic"), penOf(Meaning::Velocity, 1.5)});
        add(recipe, "potential",
            {Words::tr("potential"), penOf(Meaning::Force, 1.5, Qt::DashLine)});
        add(recipe, "energy", {Words::tr("total"), penOf(Meaning::None, 2.5)});
        if (!choice.theory.empty()) {
            add(recipe, choice.theory,
                {Words::tr("theory"),
                 QPen(theme::colourOf(Meaning::Overlap)
                          .lighter(theme::current() == Theme::Light ? 150 : 100),
                      2.5, Qt::DashLine, Qt::FlatCap)});
        }
        break;
    case ChartKind::Ledger:
    case ChartKind::Bars:
        addAccounts(recipe, choice.kind == ChartKind::Ledger);
        break;
    case ChartKind::Velocity:
        recipe.chart.title = titleAbout(choice, names, "m/s");
        addBodies(recipe, choice, playback,
                  {{"vx", "vx", Qt::DashLine},
                   {"vy", "vy", Qt::SolidLine},
                   {"speed", Words::tr("speed"), Qt::DotLine, true},
                   {"omega", Words::tr("spin (rad/s)"), Qt::DashDotLine, true}});
        break;
    case ChartKind::Position:
        recipe.chart.title = titleAbout(choice, names, "m");
        addBodies(recipe, choice, playback, {{"x", "x", Qt::DashLine}, {"y", "y", Qt::SolidLine}});
        break;
    case ChartKind::Momentum:
        recipe.chart.title = titleOf(choice.kind) + " (kg·m/s)";
        addBodies(recipe, choice, playback,
                  {{"momentum_x", "x", Qt::DashLine}, {"momentum_y", "y", Qt::SolidLine}});
        add(recipe, "momentum_x", {Words::tr("total x"), penOf(Meaning::None, 2.2, Qt::DashLine)});
        add(recipe, "momentum_y", {Words::tr("total y"), penOf(Meaning::None, 2.2)});
        break;
    case ChartKind::Custom:
        recipe.chart = {axisTitle(choice.upwards, names), axisTitle(choice.across, names)};
        if (choice.curves.empty()) {
            add(recipe, choice.upwards, {toQString(choice.upwards), penOf(Meaning::None, 1.6)});
        } else {
            addOwnCurves(recipe, choice);
        }
        break;
    }
    return recipe;
}

} // namespace impulselab
