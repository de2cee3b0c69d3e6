#include "gui/sandbox/editor/tools/joint_tool.h"

#include "gui/text/words.h"

namespace impulselab {
namespace {

/// In N/m. It lets the usual kilogram hang 20 cm lower.
constexpr double usualStiffness = 50;

} // namespace

JointTool::End JointTool::endAt(const Pointer& pointer) const {
    const BodyId body = pointer.bodyIn(world());
    const Vec2 centre = world().poseOf(body).position;
    return {body, body != noBody && pointer.isNear(centre) ? tidy(centre) : snapped(pointer)};
}

bool JointTool::make(const Stroke& stroke) {
    const bool isHinge = kind_ == JointKind::Hinge;
    End a = endAt(isHinge ? stroke.end : stroke.start);
    End b = isHinge ? End{stroke.end.bodyIn(world(), a.body), a.at} : endAt(stroke.end);
    const auto moves = [this](const End& end) {
        return end.body != noBody && !world().bodies[end.body].isStatic();
    };
    if (!moves(a)) {
        std::swap(a, b);
    }
    if (!moves(a) || a.body == b.body) {
        editor().session().notices().post(
            isHinge
                ? Words::tr("Click on a body that moves, or where two bodies overlap.")
                : Words::tr("Drag from a body that moves to another body, or to an empty place."));
        return false;
    }
    const std::vector<std::string>& names = editor().session().playback().names();
    JointSpec joint{kind_, names[a.body], b.body == noBody ? "" : names[b.body], a.at};
    if (!isHinge) {
        joint.anchorB = b.at;
    }
    if (kind_ == JointKind::Spring) {
        joint.stiffness = usualStiffness;
        joint.length =
            tidy(length(b.at - a.at)); // So that dragging its body afterwards stretches it.
    }
    return editor().changeStart(
        Words::tr("add %1").arg(titleOfWord(jointWords[static_cast<std::size_t>(kind_)]).toLower()),
        [&](Draft& draft) {
            draft.selection = {.joint = draft.scene.joints.size()};
            draft.scene.joints.push_back(joint);
        });
}

void JointTool::draw(Sketch& sketch, const Stroke& stroke) const {
    const Vec2 to = endAt(stroke.end).at;
    sketch.dot(to, ink());
    if (kind_ != JointKind::Hinge) {
        const Vec2 from = endAt(stroke.start).at;
        sketch.line(from, to, ink());
        sketch.dot(from, ink());
        sketch.label(to, formatMeasure(length(to - from), "m"), ink().colour, {1, 1});
    }
}

} // namespace impulselab
