#include "gui/export/picture_file.h"

#include "gui/canvas/framing.h"

#include "gui/session/presentation.h"
#include <QPainter>

namespace impulselab {

void goToPhase(Playback& playback, std::int64_t step, Phase phase) {
    playback.seek(step - 1);
    playback.goTo({static_cast<int>(phase), Playback::phaseEnd});
    const std::vector<Position> busy = playback.inside()->step.find([phase](const Event& event) {
        const auto* end = std::get_if<event::PhaseEnded>(&event);
        return end != nullptr && end->phase == phase && end->count > 0;
    });
    if (!busy.empty()) {
        playback.goTo(busy.front());
    }
}

Shot Shot::of(const Playback& playback) {
    Presentation shown = Presentation::of(playback.scene());
    shown.measures.namesKeys = false;
    return {
        shown.view.value_or(regionOfInterest(playback.state()).shifted(-playback.travelOfFrame())),
        true,
        {.overlays = shown.overlays, .measures = shown.measures}};
}

Shot Shot::of(const Page& page, const Playback& playback) {
    return {
        page.view.value_or(regionOfInterest(playback.state()).shifted(-playback.travelOfFrame())),
        page.closeUps,
        {.overlays = page.overlays,
         .marks = page.marks,
         .drawings = page.drawings,
         .measures = {.instruments = page.instruments, .namesKeys = false}}};
}

Camera Shot::cameraOf(const Playback& playback, QSizeF size) const {
    return cameraFor(playback, region.shifted(playback.travelOfFrame()), size, closeUps,
                     annotations.overlays);
}

void Shot::paint(QPainter& painter, QSizeF size, const Playback& playback) const {
    paintFigure(painter, playback, cameraOf(playback, size), annotations);
}

} // namespace impulselab
