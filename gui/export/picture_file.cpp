#include "gui/export/picture_file.h"

#include "gui/canvas/figure.h"
#include "gui/canvas/framing.h"

#include "gui/presentation.h"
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

QImage renderFigure(const Playback& playback, QSize size) {
    const Presentation shown = Presentation::of(playback.scene());
    const Aabb region =
        closeUpOf(playback).value_or(shown.view.value_or(regionOfInterest(playback.state())));
    QImage picture(size, QImage::Format_RGB32);
    QPainter painter(&picture);
    paintFigure(painter, playback, Camera::fitting(region, size), {.overlays = shown.overlays});
    return picture;
}

} // namespace impulselab
