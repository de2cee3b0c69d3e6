#include "gui/text/quantity_words.h"

#include "engine/playback/expression.h"
#include "engine/playback/expression_words.h"
#include "engine/scene/property_path.h"
#include "gui/text/words.h"

namespace impulselab {
namespace {

/// A list of more could not be read. The rest are reached by selecting them.
constexpr std::size_t mostOffered = 8;

QString inLowerCase(const QString& title) {
    return title.left(1).toLower() + title.mid(1);
}

/// "rod on the bob". If the body has another of its kind, their other ends tell them apart, or else
/// their numbers.
QString nameOfJoint(const Scene& scene, std::size_t joint) {
    const JointSpec& own = scene.joints[joint];
    const auto isAlike = [&](const JointSpec& other) {
        return other.kind == own.kind && other.a == own.a;
    };
    QString name = inLowerCase(titleOf(own));
    if (std::ranges::count_if(scene.joints, isAlike) == 1) {
        return name;
    }
    const auto twins = std::ranges::count_if(
        scene.joints, [&](const JointSpec& other) { return isAlike(other) && other.b == own.b; });
    return twins == 1 && !own.b.empty() ? Words::tr("%1 at %2").arg(name, phraseFor(0, {own.b}))
                                        : QString("%1 #%2").arg(name).arg(joint);
}

QString phraseForJoint(const Scene& scene, std::size_t joint) {
    return Words::tr("the %1").arg(nameOfJoint(scene, joint));
}

/// `part` is ".x" or ".y" for a component of a vector, and otherwise empty.
QString titleWithOwner(std::string_view property, const QString& part, const QString& ownerTitle) {
    QString title = titleOfWord(property);
    constexpr std::array directed{"position", "velocity", "force", "gravity",
                                  "oscillation.amplitude"};
    if (!part.isEmpty() && std::ranges::count(directed, property) > 0) {
        title = (part == ".x" ? Words::tr("Horizontal %1") : Words::tr("Vertical %1"))
                    .arg(inLowerCase(title));
    } else if (!part.isEmpty()) {
        title += QString(" (%1)").arg(part.mid(1));
    }
    return ownerTitle.isEmpty() ? title : Words::tr("%1 of %2").arg(title, ownerTitle);
}

QString titleOfOwner(const PathOwner& owner, const Playback& playback) {
    if (owner.body != noBody) {
        return phraseFor(owner.body, playback.names());
    }
    if (owner.joint != TimedChange::noJoint) {
        return phraseForJoint(playback.scene(), owner.joint);
    }
    if (owner.event) {
        return Words::tr("the event");
    }
    if (owner.name == "world.walls") {
        return Words::tr("the walls");
    }
    return owner.name == "world.ray" ? Words::tr("the ray") : QString();
}

QString titleOfNamed(const std::string& name, const Playback& playback) {
    const Quantity quantity = findQuantity(name, playback.names());
    QString label = QCoreApplication::translate("Quantity", quantity.label.c_str());
    if (!label.contains("%1")) {
        return label;
    }
    if (const BodyId body = bodyOfQuantity(quantity.name, playback.names()); body != noBody) {
        if (const QString forces = titleOfJointForcesOn(body, playback.state());
            quantity.name.ends_with(".joint_force") && !forces.isEmpty()) {
            label = Words::tr("%1 on %2").arg(forces.left(1).toUpper() + forces.mid(1), "%1");
        }
        return label.arg(phraseFor(body, playback.names()));
    }
    const std::size_t joint =
        toQString(quantity.name).section('[', 1).section(']', 0, 0).toULongLong();
    const std::vector<JointSpec>& joints = playback.scene().joints;
    if (joint >= joints.size()) {
        return label.arg(Words::tr("joint %1").arg(joint));
    }
    return label.arg(nameOfJoint(playback.scene(), joint));
}

std::vector<BodyId> bodiesToOffer(const Playback& playback, bool withStatic) {
    const auto count = static_cast<BodyId>(playback.scene().bodies.size());
    std::vector<BodyId> bodies;
    if (playback.selected() != noBody && playback.selected() < count) {
        bodies.push_back(playback.selected());
    }
    for (BodyId id = 0; id < count && bodies.size() < mostOffered; ++id) {
        if (id != playback.selected() && (withStatic || !playback.state().bodies[id].isStatic())) {
            bodies.push_back(id);
        }
    }
    return bodies;
}

std::vector<std::size_t> jointsToOffer(const Playback& playback) {
    std::vector<std::size_t> joints;
    const std::size_t count = playback.scene().joints.size();
    for (std::size_t i = 0; i < count && joints.size() < mostOffered; ++i) {
        if (count <= mostOffered || playback.state().joints[i].pair.has(playback.selected())) {
            joints.push_back(i);
        }
    }
    return joints;
}

} // namespace

QString titleOfQuantity(const std::string& expression, const Playback& playback) {
    QString title;
    for (const Word& word : wordsOf(expression, playback.names())) {
        try {
            const QString words =
                word.isName ? titleOfNamed(std::string(word.text), playback) : toQString(word.text);
            title += title.isEmpty() ? words : inLowerCase(words);
        } catch (const std::invalid_argument&) {
            title += toQString(word.text); // A function or a constant.
        }
    }
    return title;
}

QString axisTitleOf(const std::string& expression, const Playback& playback) {
    return withUnit(titleOfQuantity(expression, playback),
                    quantityFor(expression, playback.names()).unit);
}

QList<Worded> quantitiesToOffer(const Playback& playback) {
    QList<Worded> offered;
    const auto offer = [&](const Quantity& quantity) {
        offered.append({titleOfNamed(quantity.name, playback), quantity.name});
    };
    const auto offerWorld = [&] {
        for (const WorldQuantity& entry : worldQuantities()) {
            // What was measured has no course over time, and few scenes have a frame rate.
            const bool isIdle =
                entry.name.starts_with("frame_") && playback.state().settings.frameRate == 0;
            if (!entry.name.starts_with("measured_") && !isIdle) {
                offer(quantityOf(entry));
            }
        }
    };
    const std::vector<BodyId> bodies = bodiesToOffer(playback, false);
    for (const BodyId body : bodies) {
        for (const BodyQuantity& entry : bodyQuantities()) {
            offer(quantityOf(entry, body, playback.names()[body]));
        }
        if (body == bodies.front()) {
            offerWorld();
        }
    }
    if (bodies.empty()) {
        offerWorld();
    }
    for (const std::size_t joint : jointsToOffer(playback)) {
        for (const JointQuantity& entry : jointQuantities()) {
            offer(quantityOf(entry, joint));
        }
    }
    return offered;
}

QList<Worded> propertiesToOffer(const Playback& playback) {
    const Scene& scene = playback.scene();
    QList<Worded> offered;
    const auto offerAll = [&](const std::string& owner, const QString& ownerTitle) {
        for (const PropertyReading& property : readProperties(scene, owner)) {
            const std::string path = owner + '.' + std::string(property.info.name);
            const auto offer = [&](const QString& part) {
                offered.append({titleWithOwner(property.info.name, part, ownerTitle),
                                path + part.toStdString()});
            };
            if (property.info.kind == ValueKind::Vector) {
                offer(".x");
                offer(".y");
            } else if (property.info.kind == ValueKind::Number) {
                offer("");
            }
        }
    };
    for (const BodyId body : bodiesToOffer(playback, true)) {
        offerAll(playback.names()[body], phraseFor(body, playback.names()));
    }
    for (const std::size_t joint : jointsToOffer(playback)) {
        offerAll("joints[" + std::to_string(joint) + ']', phraseForJoint(scene, joint));
    }
    offerAll("world", {});
    return offered;
}

QString titleOfProperty(const std::string& path, const Playback& playback) {
    try {
        const PathOwner owner = ownerOf(playback.scene(), path);
        const PropertyInfo info = readProperty(playback.scene(), path).info;
        const bool isComponent = info.name == "x" || info.name == "y";
        return titleWithOwner(
            isComponent ? owner.property.substr(0, owner.property.rfind('.')) : info.name,
            isComponent ? '.' + toQString(info.name) : QString(), titleOfOwner(owner, playback));
    } catch (const SceneError&) {
        return toQString(path);
    }
}

QString textOfValue(const PropertyReading& property) {
    const QString unit = toQString(property.info.unit);
    if (const auto* number = std::get_if<double>(&property.value)) {
        return (editableNumber(*number, 4) + ' ' + unit).trimmed();
    }
    if (const auto* vector = std::get_if<Vec2>(&property.value)) {
        return formatVector(*vector, unit);
    }
    if (const auto* isOn = std::get_if<bool>(&property.value)) {
        return *isOn ? Words::tr("on") : Words::tr("off");
    }
    return titleOfWord(std::get<std::string>(property.value));
}

QString titleOfChanges(const QString& changes, const Playback& changed) {
    QStringList titles;
    for (const QString& change : changes.split(';', Qt::SkipEmptyParts)) {
        try {
            const std::string path = change.section('=', 0, -2).trimmed().toStdString();
            titles.append(Words::tr("%1: %2").arg(
                titleOfProperty(path, changed), textOfValue(readProperty(changed.scene(), path))));
        } catch (const SceneError&) {
            titles.append(change.trimmed()); // Its body has just been renamed.
        }
    }
    return titles.join("; ");
}

} // namespace impulselab
