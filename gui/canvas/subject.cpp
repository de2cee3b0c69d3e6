#include "gui/canvas/subject.h"

#include "engine/dynamics/queries.h"
#include "engine/playback/event_facts.h"
#include "gui/canvas/overlays/axis_ruler.h"
#include "gui/session/focus.h"

namespace impulselab {
namespace {

constexpr double roomForLabels = 72;

/// Of something this many times as large as the other, such as a floor, only the near part matters.
constexpr double muchLarger = 4;

Aabb including(const Aabb& box, Vec2 point) {
    return merged(box, {point, point});
}

/// Works out the subject of one entry of a phase.
class SubjectFinder {
public:
    SubjectFinder(const PhaseRecord& phase, int index, const Aabb& scene)
        : phase_(phase), world_(phase.atStart), index_(index), event_(phase.entries[index].event),
          pair_(bodiesOf(event_)), scene_(scene) {}

    /// At a phase's end, the boxes and the tree are shown whole.
    Subject wholeScene() const {
        const bool isSmall = pair_.a != noBody && sizeOf(boxOf(smaller())) < sizeOf(scene_);
        const auto* fitted = std::get_if<event::BoxFitted>(&event_);
        return {isSmall ? merged(scene_, fitted != nullptr ? fitted->box : aroundPair()) : scene_,
                6};
    }

    Subject closeUp() const {
        Subject subject{{}, roomForLabels};
        if (const auto* fitted = std::get_if<event::BoxFitted>(&event_)) {
            subject.region = fitted->box;
        } else if (const auto* test = std::get_if<event::BoxesTested>(&event_)) {
            subject.region = aroundBoxes(test->boxA, test->boxB);
        } else if (phase_.phase <= Phase::Broad || pair_.a == noBody) {
            return ofTree();
        } else if (const auto* blast = std::get_if<event::Exploded>(&event_)) {
            subject.region = including(boxOf(pair_.a), blast->centre);
        } else if (const event::Push* push = straightPushOf(event_)) {
            const Aabb points = including({push->pointOnA, push->pointOnA}, push->pointOnB);
            subject = {merged(aroundLoad(), points), 22, points};
        } else if (const auto* set = std::get_if<event::TargetSet>(&event_)) {
            // Its arrows point both ways from the contact point.
            const double size = sizeOf(aroundLoad()) / 2;
            subject.region = merged(aroundLoad(), Aabb::around(set->point, {size, size}));
        } else if (const auto* held = std::get_if<event::Held>(&event_)) {
            subject.region = including(including(aroundLoad(), held->points.from), held->points.to);
        } else if (const auto* mended = std::get_if<event::JointMended>(&event_)) {
            subject.region =
                including(including(aroundPair(), mended->anchors.from), mended->anchors.to);
        } else {
            subject.region = phase_.phase == Phase::Narrow ? aroundAxes() : aroundJourney();
        }
        if (sizeOf(subject.region) < sizeOf(scene_) / 1e6) {
            subject.region = subject.region.grown(sizeOf(scene_) / 8); // A point has no size.
        }
        return subject;
    }

private:
    Aabb boxOf(BodyId id) const { return boundsOf(world_.bodies[id]); }

    BodyId smaller() const {
        return pair_.b != noBody && sizeOf(boxOf(pair_.b)) < sizeOf(boxOf(pair_.a)) ? pair_.b
                                                                                    : pair_.a;
    }
    BodyId larger() const { return smaller() == pair_.a ? pair_.b : pair_.a; }
    bool areAlike() const {
        return sizeOf(boxOf(larger())) <= muchLarger * sizeOf(boxOf(smaller()));
    }

    static Aabb aroundBoxes(const Aabb& a, const Aabb& b) {
        const auto [little, large] =
            std::minmax(a, b, [](const Aabb& x, const Aabb& y) { return sizeOf(x) < sizeOf(y); });
        if (sizeOf(large) <= muchLarger * sizeOf(little)) {
            return merged(little, large);
        }
        const Vec2 centre = little.centre();
        return including(little, {std::clamp(centre.x, large.min.x, large.max.x),
                                  std::clamp(centre.y, large.min.y, large.max.y)});
    }

    Aabb aroundPair() const {
        const Aabb little = boxOf(smaller());
        if (larger() == noBody) {
            return little;
        }
        const Body& large = world_.bodies[larger()];
        return areAlike()
                   ? merged(little, boxOf(larger()))
                   : including(little,
                               PlacedShape(large.shape, large.pose).nearestTo(little.centre()));
    }

    Subject ofTree() const {
        std::optional<Aabb> splitting;
        if (isOneOf<event::CellSplit, event::BodyResorted>(event_)) {
            for (int i = index_; !splitting && i >= 0; --i) {
                if (const auto* split = std::get_if<event::CellSplit>(&phase_.entries[i].event)) {
                    splitting = split->cellBox;
                }
            }
        }
        if (!splitting) {
            return wholeScene();
        }
        return {
            splitting->grown(sizeOf(*splitting) < sizeOf(scene_) / 2 ? sizeOf(*splitting) / 2 : 0),
            12};
    }

    /// The bodies that an impulse moves. A short stack is shown whole, down to the floor.
    Aabb aroundLoad() const {
        const BodyId moving = world_.isDynamic(pair_.a) ? pair_.a : pair_.b;
        Aabb own = boxOf(moving);
        if (world_.isDynamic(pair_.b)) {
            own = merged(own, boxOf(pair_.b));
        }
        Aabb island = own;
        for (BodyId id = 0; id < world_.bodyCount() && phase_.phase == Phase::Solve; ++id) {
            if (world_.isDynamic(id) && world_.memory[id].island == world_.memory[moving].island) {
                island = merged(island, boxOf(id));
            }
            if (sizeOf(island) > muchLarger * sizeOf(boxOf(moving))) {
                return own;
            }
        }
        return island;
    }

    Aabb aroundAxes() const {
        Aabb region = aroundPair();
        if (!areAlike()) {
            region = region.grown(sizeOf(boxOf(smaller())) / 4);
        }
        for (const event::AxisTested* test : eventsIn<event::AxisTested>(phase_.groupOf(index_))) {
            const Segment ends =
                AxisRuler::endsBeside(world_, *test, areAlike() ? noBody : smaller());
            region = including(including(region, ends.from), ends.to);
        }
        for (const event::ContactPointFound* found :
             eventsIn<event::ContactPointFound>(phase_.groupOf(index_))) {
            region = including(region, found->point);
        }
        return region;
    }

    /// Where the bodies are before the phase, and after it.
    Aabb aroundJourney() const {
        Aabb region = merged(aroundPair(), boundsOf(phase_.atEnd.bodies[smaller()]));
        if (larger() != noBody && areAlike()) {
            region = merged(region, boundsOf(phase_.atEnd.bodies[larger()]));
        }
        for (const event::Advanced* advance : eventsIn<event::Advanced>(phase_.groupOf(index_))) {
            region = including(including(region, advance->across.from), advance->across.to);
        }
        if (const auto* overlap = std::get_if<event::OverlapPushed>(&event_)) {
            region = including(region, overlap->point);
        }
        return region;
    }

    const PhaseRecord& phase_;
    const WorldState& world_;
    int index_;
    const Event& event_;
    BodyPair pair_;
    Aabb scene_;
};

} // namespace

Subject subjectOf(const Playback& playback, const Aabb& scene) {
    const Inside& inside = *playback.inside();
    const PhaseRecord& phase = inside.phase;
    const int index = focusOf(inside, playback.selected());
    if (phase.phase <= Phase::Broad) {
        const SubjectFinder finder(phase, index, scene);
        return inside.atPhaseEnd() ? finder.wholeScene() : finder.closeUp();
    }
    // An event about no body keeps the view of the one before it, so that the camera holds still.
    int named = index;
    while (named > 0 && bodiesOf(phase.entries[named].event).a == noBody) {
        --named;
    }
    Subject subject =
        SubjectFinder(phase, named > 0 ? named : phase.highlight(playback.selected()), scene)
            .closeUp();
    if (named != index) {
        subject.margin = roomForLabels;
        subject.pointOfPush.reset();
    }
    return subject;
}

} // namespace impulselab
