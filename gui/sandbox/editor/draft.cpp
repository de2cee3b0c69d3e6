#include "gui/sandbox/editor/draft.h"

#include "engine/playback/expression_words.h"
#include "lessons/text/number_text.h"

#include <QRegularExpression>
#include <map>
#include <numbers>
#include <set>
#include <utility>

namespace impulselab {
namespace {

std::set<std::string> namesOf(const Scene& scene, const std::vector<BodyId>& bodies) {
    std::set<std::string> names;
    for (const BodyId body : bodies) {
        names.insert(scene.bodies[body].name);
    }
    return names;
}

std::string pathOfItem(const char* list, std::size_t index) {
    return std::string(list) + '[' + std::to_string(index) + "].";
}

/// The sliders of the later items follow them to their new numbers.
template <class Item>
void removeItem(std::vector<Item>& items, std::size_t index, const char* list,
                std::vector<Slider>& sliders) {
    std::erase_if(sliders, [&](const Slider& slider) {
        return slider.path.starts_with(pathOfItem(list, index));
    });
    for (Slider& slider : sliders) {
        for (std::size_t later = index + 1; later < items.size(); ++later) {
            if (const std::string old = pathOfItem(list, later); slider.path.starts_with(old)) {
                slider.path.replace(0, old.size(), pathOfItem(list, later - 1));
                break;
            }
        }
    }
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

} // namespace

double tidy(double value) {
    return std::abs(value) < 1e-12 ? 0 : roundedTo(value, 12);
}

Vec2 tidy(Vec2 value) {
    return {tidy(value.x), tidy(value.y)};
}

void shift(Scene& part, Vec2 offset) {
    for (BodySpec& body : part.bodies) {
        body.position = tidy(body.position + offset);
    }
    for (JointSpec& joint : part.joints) {
        for (std::optional<Vec2>* anchor : {&joint.anchorA, &joint.anchorB}) {
            if (anchor->has_value()) {
                *anchor = tidy(anchor->value_or(Vec2{}) + offset);
            }
        }
    }
}

Scene Draft::newScene() {
    return {.bodies = {{.name = "floor",
                        .shape = {.kind = ShapeKind::Box, .width = 20, .height = 0.5},
                        .position = {0, -0.25},
                        .type = BodyType::Static}},
            .presentation = R"({"view":{"max":[4,4],"min":[-4,-0.9]}})"};
}

void Draft::insert(Scene part) {
    std::set<std::string> taken;
    for (const BodySpec& body : scene.bodies) {
        taken.insert(body.name);
    }
    std::map<std::string, std::string> newNames;
    std::map<std::string, int> lastNumbers;
    selection = {};
    for (BodySpec& body : part.bodies) {
        const std::string old = body.name;
        const std::string stem = old.substr(0, old.find_last_not_of("0123456789") + 1);
        while (!taken.insert(body.name).second) {
            body.name = stem + std::to_string(++lastNumbers.try_emplace(stem, 1).first->second);
        }
        newNames[old] = body.name;
        selection.bodies.push_back(static_cast<BodyId>(scene.bodies.size()));
        scene.bodies.push_back(std::move(body));
    }
    for (JointSpec& joint : part.joints) {
        joint.a = newNames[joint.a];
        joint.b = newNames[joint.b];
        scene.joints.push_back(joint);
    }
}

Scene Draft::selectedPart() const {
    Scene part;
    for (const BodyId body : selection.bodies) {
        part.bodies.push_back(scene.bodies[body]);
    }
    const std::set<std::string> names = namesOf(scene, selection.bodies);
    std::ranges::copy_if(
        scene.joints, std::back_inserter(part.joints), [&](const JointSpec& joint) {
            return names.contains(joint.a) && (joint.b.empty() || names.contains(joint.b));
        });
    return part;
}

void Draft::removeSelected() {
    const std::set<std::string> names = namesOf(scene, selection.bodies);
    for (std::size_t i = scene.joints.size(); i-- > 0;) {
        if (i == selection.joint || names.contains(scene.joints[i].a) ||
            names.contains(scene.joints[i].b)) {
            removeItem(scene.joints, i, "joints", sliders);
        }
    }
    if (selection.explosion) {
        removeItem(scene.explosions, *selection.explosion, "events", sliders);
    }
    std::erase_if(scene.bodies, [&](const BodySpec& body) { return names.contains(body.name); });
    selection = {};
}

void Draft::rename(BodyId body, const std::string& name) {
    const std::string old = std::exchange(scene.bodies[body].name, name);
    for (JointSpec& joint : scene.joints) {
        joint.a = joint.a == old ? name : joint.a;
        joint.b = joint.b == old ? name : joint.b;
    }
    const QRegularExpression inLabel(
        "(?<!\\w)" + QRegularExpression::escape(QString::fromStdString(old)) + "(?!\\w)",
        QRegularExpression::UseUnicodePropertiesOption);
    for (Slider& slider : sliders) {
        if (const std::string path = renamedIn(slider.path, old, name); path != slider.path) {
            slider.path = path;
            slider.label = slider.label.split(inLabel).join(QString::fromStdString(name));
        }
    }
}

void Draft::moveSelected(const Pose& by, Vec2 pivot) {
    const Scene before = scene;
    const Transform turn = Transform::of({pivot + by.position, by.angle});
    for (const BodyId id : selection.bodies) {
        BodySpec& body = scene.bodies[id];
        body.position = tidy(turn.toWorld(body.position - pivot));
        body.angleDegrees =
            tidy(std::remainder(body.angleDegrees + by.angle * 180 / std::numbers::pi, 360));
    }
    carryAnchors(before);
}

void Draft::carryAnchors(const Scene& before) {
    std::map<std::string_view, std::size_t> moved;
    for (std::size_t i = 0; i < scene.bodies.size() && !scene.joints.empty(); ++i) {
        if (scene.bodies[i].pose() != before.bodies[i].pose()) {
            moved[scene.bodies[i].name] = i;
        }
    }
    const auto carry = [&](std::optional<Vec2>& anchor, const std::string& name) {
        if (const auto body = moved.find(name); anchor && body != moved.end()) {
            anchor = tidy(
                Transform::of(scene.bodies[body->second].pose())
                    .toWorld(Transform::of(before.bodies[body->second].pose()).toLocal(*anchor)));
        }
    };
    for (JointSpec& joint : scene.joints) {
        carry(joint.anchorA, joint.a);
        carry(joint.anchorB, joint.b);
    }
}

void Draft::dropLostSliders() {
    std::erase_if(sliders, [this](const Slider& slider) {
        try {
            slider.check(scene);
            return false;
        } catch (const SceneError&) {
            return true;
        }
    });
}

void Draft::dropLostSelection() {
    std::erase_if(selection.bodies, [this](BodyId id) { return id >= std::ssize(scene.bodies); });
    if (selection.joint >= scene.joints.size()) {
        selection.joint.reset();
    }
    if (selection.explosion >= scene.explosions.size()) {
        selection.explosion.reset();
    }
}

} // namespace impulselab
