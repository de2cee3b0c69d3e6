#pragma once

#include "gui/canvas/footage.h"
#include "gui/canvas/sketch.h"
#include "gui/session/measures.h"
#include "lessons/model/lesson.h"

namespace impulselab {

class Tool;

/// An axis that the user turns by hand, to hunt for a gap between two bodies.
struct FreeAxis {
    BodyPair pair;
    double angle = 0;
};

/// What to draw besides the scene and the cursor's phase.
struct Annotations {
    Overlays overlays{};
    QList<Mark> marks{};
    std::vector<Drawing> drawings{};
    Pointed pointed{};     ///< By a lesson's text.
    std::string litTerm{}; ///< The term of the explanation that is being pointed at.
    std::optional<Aabb> litCell{};
    std::optional<FreeAxis> freeAxis{};
    Measures measures{};
    std::shared_ptr<const Footage> footage{}; ///< A film to draw behind the bodies.
    const Tool* tool = nullptr;
    PhaseRange rangeOfOtherRun{}; ///< A run that is shown beside this one shares its scales.
    QString caption{};
    QList<QRectF> covered{}; ///< By buttons, which labels must keep clear of.
    bool bare = false;       ///< No legend, labels or scale: for a thumbnail.
};

/// What a copy that runs beside `own` shares of its annotations.
Annotations annotationsOfCopy(const Annotations& annotations, const Playback& own,
                              const QString& caption);

/// The one scene painter: the screen and every exported picture come from it.
Lettering paintFigure(QPainter& painter, const Playback& playback, const Camera& camera,
                      const Annotations& annotations);

} // namespace impulselab
