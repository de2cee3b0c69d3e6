#include "gui/text/words.h"

#include "gui/theme/theme.h"
#include <map>

namespace impulselab {

QString textOf(const Term& term, const std::vector<std::string>& names) {
    if (const auto* number = std::get_if<double>(&term.value)) {
        return formatMeasure(*number, toQString(term.unit));
    }
    if (const auto* vector = std::get_if<Vec2>(&term.value)) {
        return formatVector(*vector, toQString(term.unit));
    }
    if (const auto* body = std::get_if<BodyRef>(&term.value)) {
        return nameOf(body->id, names);
    }
    const auto* count = std::get_if<std::int64_t>(&term.value);
    return count != nullptr ? QString::number(*count) : QString();
}

namespace {

QString translated(const Wording& wording) {
    return QCoreApplication::translate("Event", wording.sentence);
}

/// In a scene that uses the game method, every later pass is a substep of the whole world.
bool areSubsteps(std::span<const event::PassStarted> passes) {
    return passes.back().substep > 0 && passes.back().island == 0;
}

bool areOfOneIsland(std::span<const event::PassStarted> passes) {
    return passes.back().pass == std::ssize(passes);
}

} // namespace

QString titleOfPass(std::span<const event::PassStarted> passes, int pass) {
    if (areSubsteps(passes)) {
        return Words::tr("substep %1 of %2").arg(pass).arg(passes.size());
    }
    const event::PassStarted& own = passes[pass - 1];
    return areOfOneIsland(passes) || own.island == 0
               ? Words::tr("pass %1 of %2").arg(pass).arg(passes.size())
               : Words::tr("island %1, pass %2").arg(own.island).arg(own.pass);
}

QString shortTitleOfPass(std::span<const event::PassStarted> passes, int pass) {
    if (areSubsteps(passes)) {
        return Words::tr("Substep %1").arg(pass);
    }
    const event::PassStarted& own = passes[pass - 1];
    return areOfOneIsland(passes) || own.island == 0
               ? Words::tr("Pass %1").arg(pass)
               : Words::tr("Island %1, pass %2").arg(own.island).arg(own.pass);
}

QString titleOf(Phase phase) {
    const std::array titles{Words::tr("Bounds"),  Words::tr("Broad"),  Words::tr("Narrow"),
                            Words::tr("Impacts"), Words::tr("Forces"), Words::tr("Solve"),
                            Words::tr("Move"),    Words::tr("Correct")};
    return titles[static_cast<std::size_t>(phase)];
}

QString titleOfWord(std::string_view word) {
    const std::map<std::string_view, QString> titles{
        {"gravity", Words::tr("Gravity")},
        {"dt", Words::tr("Step size")},
        {"method", Words::tr("Method")},
        {"substeps", Words::tr("Substeps")},
        {"overlap", Words::tr("Overlap")},
        {"integrator", Words::tr("Integrator")},
        {"broadPhase", Words::tr("Broad phase")},
        {"continuous", Words::tr("Continuous")},
        {"quadtreeCapacity", Words::tr("Cell capacity")},
        {"quadtreeDepth", Words::tr("Deepest level")},
        {"iterations", Words::tr("Iterations")},
        {"warmStarting", Words::tr("Warm starting")},
        {"positionCorrection", Words::tr("Position correction")},
        {"sleeping", Words::tr("Sleeping")},
        {"min", Words::tr("Lower left")},
        {"max", Words::tr("Upper right")},
        {"floorKeeps", Words::tr("Floor keeps")},
        {"from", Words::tr("From")},
        {"to", Words::tr("To")},
        {"hits", Words::tr("Hits")},
        {"type", Words::tr("Type")},
        {"position", Words::tr("Position")},
        {"angleDegrees", Words::tr("Angle")},
        {"velocity", Words::tr("Velocity")},
        {"angularVelocity", Words::tr("Spin")},
        {"mass", Words::tr("Mass")},
        {"restitution", Words::tr("Restitution")},
        {"friction", Words::tr("Friction")},
        {"drag", Words::tr("Drag")},
        {"color", Words::tr("Colour")},
        {"radius", Words::tr("Radius")},
        {"width", Words::tr("Width")},
        {"height", Words::tr("Height")},
        {"anchorA", Words::tr("First end")},
        {"anchorB", Words::tr("Second end")},
        {"at", Words::tr("At")},
        {"stiffness", Words::tr("Stiffness")},
        {"damping", Words::tr("Damping")},
        {"length", Words::tr("Length")},
        {"potentialZero", Words::tr("Zero of potential")},
        {"staticFriction", Words::tr("Static friction")},
        {"sticky", Words::tr("Sticky")},
        {"airDrag", Words::tr("Air drag")},
        {"force", Words::tr("Force")},
        {"torque", Words::tr("Torque")},
        {"oscillation.amplitude", Words::tr("Amplitude")},
        {"oscillation.period", Words::tr("Period")},
        {"oscillation.phaseDegrees", Words::tr("Phase")},
        {"thickness", Words::tr("Thickness")},
        {"fromDegrees", Words::tr("From")},
        {"toDegrees", Words::tr("To")},
        {"collide", Words::tr("Bodies collide")},
        {"acts", Words::tr("It can")},
        {"both", Words::tr("Push and pull")},
        {"push", Words::tr("Only push")},
        {"pull", Words::tr("Only pull")},
        {"motor.speed", Words::tr("Speed")},
        {"motor.torque", Words::tr("Most torque")},
        {"limitsDegrees", Words::tr("Low, high")},
        {"overA", Words::tr("First pulley")},
        {"overB", Words::tr("Second pulley")},
        {"axis", Words::tr("Axis")},
        {"kinematic", Words::tr("Driven")},
        {"rope", Words::tr("Rope")},
        {"pulley", Words::tr("Pulley")},
        {"slider", Words::tr("Slider")},
        {"weld", Words::tr("Weld")},
        {"time", Words::tr("Time")},
        {"impulse", Words::tr("Impulse")},
        {"exact", Words::tr("Exact")},
        {"game", Words::tr("Game")},
        {"correct", Words::tr("Shift positions")},
        {"baumgarte", Words::tr("Baumgarte")},
        {"soft", Words::tr("Soft constraints")},
        {"verlet", Words::tr("Verlet")},
        {"semiImplicitEuler", Words::tr("Semi-implicit Euler")},
        {"explicitEuler", Words::tr("Explicit Euler")},
        {"quadtree", Words::tr("Quadtree")},
        {"bruteForce", Words::tr("Brute force")},
        {"nearest", Words::tr("Nearest")},
        {"all", Words::tr("All")},
        {"dynamic", Words::tr("Moves")},
        {"static", Words::tr("Fixed")},
        {"rod", Words::tr("Rod")},
        {"spring", Words::tr("Spring")},
        {"hinge", Words::tr("Hinge")},
    };
    return titles.contains(word) ? titles.at(word) : toQString(word);
}

QString asSentence(const QString& cause) {
    return cause.left(1).toUpper() + cause.mid(1) + (cause.endsWith('?') ? "" : ".");
}

QString editableNumber(double value, int digits) {
    constexpr int longestInFull = 9; // 500000 is easier to read than 5e+05.
    const double rounded = QString::number(value + 0.0, 'g', digits).toDouble();
    return QLocale()
        .toString(rounded, 'g', std::max(digits, longestInFull))
        .remove(QLocale().groupSeparator());
}

QString expectationOf(const PropertyInfo& info) {
    const QString most =
        QString("%1 %2").arg(editableNumber(info.range.max, 6), toQString(info.unit)).trimmed();
    const QString limits =
        (info.range.excludesMin ? Words::tr("above %1 and at most %2") : Words::tr("from %1 to %2"))
            .arg(editableNumber(info.range.min, 6), most);
    const std::map<ValueKind, QString> kinds{
        {ValueKind::Number, Words::tr("a number %1").arg(limits)},
        {ValueKind::Whole, Words::tr("a whole number %1").arg(limits)},
        {ValueKind::Vector, Words::tr("two numbers, each %1").arg(limits)},
        {ValueKind::Colour, Words::tr("a colour such as #0072b2 or orange")}};
    return kinds.contains(info.kind) ? kinds.at(info.kind) : QString();
}

double typedNumber(const QString& text, const PropertyInfo& info) {
    const std::optional<double> typed = readTypedNumber(text);
    if (!typed) {
        throw SceneError(
            Words::tr("this is not a number; give %1").arg(expectationOf(info)).toStdString());
    }
    return *typed;
}

QString nameOf(BodyId body, const std::vector<std::string>& names) {
    constexpr qsizetype longest = 40;
    const QString name =
        body == noBody ? Words::tr("the world") : QString::fromStdString(names[body]);
    return name.size() > longest ? name.left(longest) + "…" : name;
}

QString titleOf(const Frame& frame, const std::vector<std::string>& names) {
    if (frame.body != noBody) {
        return nameOf(frame.body, names);
    }
    return frame.isCentreOfMass ? Words::tr("the centre of mass") : Words::tr("the ground");
}

QString titleOf(const JointSpec& joint) {
    const std::string& word = jointWords[static_cast<std::size_t>(joint.kind)];
    return Words::tr("%1 on %2").arg(titleOfWord(word), toQString(joint.a));
}

QString withUnit(const QString& name, std::string_view unit) {
    return unit.empty() ? name : QString("%1 (%2)").arg(name, toQString(unit));
}

QString formatVector(Vec2 vector, const QString& unit) {
    // Where the comma is the decimal mark, it cannot also part the two numbers.
    const QString x = formatNumber(vector.x);
    const QString between = QLocale().decimalPoint() == "," ? ";\u00A0" : ",\u00A0";
    return '(' + x + between + formatNumber(vector.y) + ')' + formatMeasure(0, unit).mid(1);
}

QString plainSentence(const Wording& wording, const std::vector<std::string>& names) {
    return QString::fromStdString(
        fillIn(translated(wording).toStdString(), wording,
               [&](const Term& term) { return textOf(term, names).toStdString(); }));
}

QString richSentence(const Wording& wording, const std::vector<std::string>& names) {
    return QString::fromStdString(
        fillIn(translated(wording).toHtmlEscaped().toStdString(), wording, [&](const Term& term) {
            return QString(
                       R"(<a href="%1" style="color:%2; font-weight:600; text-decoration:none">%3</a>)")
                .arg(toQString(term.name), theme::colourOf(term.meaning).name(),
                     textOf(term, names).toHtmlEscaped())
                .toStdString();
        }));
}

} // namespace impulselab
