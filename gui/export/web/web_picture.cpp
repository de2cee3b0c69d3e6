#include "gui/export/web/web_picture.h"

#include "engine/playback/cursor_place.h"
#include "gui/canvas/framing.h"
#include "gui/canvas/tool.h"
#include "gui/export/web/drawing_commands.h"
#include "gui/export/web/math_ml.h"
#include "gui/export/web/step_tour.h"
#include "gui/session/focus.h"
#include "gui/session/scene_text.h"
#include "gui/text/event_formula.h"
#include "gui/text/quantity_words.h"
#include "gui/text/words.h"
#include "gui/text/worked_formula.h"

namespace impulselab {
namespace {

/// A run and its copy each get a picture of this size. It is tall, since its legend needs more
/// rows.
constexpr QSize webHalfSize(250, 420);

/// Marks the places that can be tapped, each with its letter.
class PlaceMarks : public Tool {
public:
    explicit PlaceMarks(const std::vector<WebControl>& controls) : controls_(controls) {}

    bool press(const Pointer& /*pointer*/) override { return false; }

    void paint(Sketch& sketch) const override {
        constexpr double radius = 10;
        QPainter& painter = sketch.painter();
        painter.setFont(theme::textFont(12, QFont::DemiBold));
        std::size_t marked = 0;
        for (std::size_t control = 0; control < controls_.size(); ++control) {
            const std::vector<Vec2>& places = controls_[control].places;
            for (std::size_t place = 0; place < places.size(); ++place) {
                const QPointF centre = sketch.camera().toScreen(places[place]);
                const QRectF area =
                    QRectF(centre, centre).adjusted(-radius, -radius, radius, radius);
                painter.setPen(QPen(theme::accent(), 1.2));
                painter.setBrush(theme::withAlpha(theme::paper(), 0.7));
                painter.drawEllipse(area);
                painter.drawText(area, Qt::AlignCenter, letterOfPlace(marked++));
                sketch.reserve(area);
                const QPoint pixel = painter.combinedTransform().map(centre).toPoint();
                spots_.push_back({pixel.x(), pixel.y(), control, place + 1});
            }
        }
    }

    const nlohmann::json& spots() const { return spots_; }

private:
    const std::vector<WebControl>& controls_;
    mutable nlohmann::json spots_ = nlohmann::json::array();
};

/// Each piece is an element of its own, so that a long formula can break before an operator.
QString breakableMathOf(const TexNode& row) {
    QStringList elements;
    for (const TexNode& piece : cutAtOperators(row)) {
        elements.append(mathMlOf(piece, false));
    }
    return elements.join("<wbr>");
}

QString htmlOfFormulas(const Wording& wording) {
    const TexNode equals{TexNode::Kind::Operator, "="};
    QString html;
    for (const Formula& formula : wording.formulas) {
        const Term& result = *wording.find(formula.result);
        TexNode row{TexNode::Kind::Row, {}, {symbolOf(result), equals}};
        for (const std::optional<int> digits :
             {std::optional<int>(), {digitsNeeded(wording, formula)}}) {
            std::ranges::move(formulaOf(wording, formula.expression, digits).parts,
                              std::back_inserter(row.parts));
            row.parts.push_back(equals);
        }
        row.parts.push_back(valueOf(result, usualDigits));
        html += "<p class=worked>" + breakableMathOf(row) + "</p>";
    }
    return html;
}

} // namespace

WebPicture::WebPicture(const PageRun& run, const Playback& start,
                       const std::vector<WebControl>& controls)
    : shot_(Shot::of(run.page(), start)), controls_(controls) {
    const Page& page = run.page();
    shot_.region = webRegionOf(run, start);
    if (!page.changesInCopy.isEmpty()) {
        captionOfCopy_ = Words::tr("Copy B. %1")
                             .arg(titleOfChanges(page.changesInCopy.join(';'),
                                                 copy_.emplace(page.copyOf(run.setup().scene))));
    }
}

QSize WebPicture::size() const {
    return copy_ ? QSize(2 * webHalfSize.width(), webHalfSize.height()) : webPictureSize;
}

const Playback* WebPicture::copyAt(const Playback& playback) {
    if (!copy_) {
        return nullptr;
    }
    while (!approachSamePlace(*copy_, playback)) {
    }
    return &*copy_;
}

nlohmann::json WebPicture::frameAt(const Playback& playback) {
    const Playback* copy = copyAt(playback);
    const Camera camera = shot_.cameraOf(playback, copy != nullptr ? webHalfSize : webPictureSize);
    const PlaceMarks marks(controls_);
    std::string drawing = drawingCommandsOf(size(), [&](QPainter& painter) {
        Annotations own = shot_.annotations;
        own.tool = &marks;
        own.rangeOfOtherRun = copy != nullptr ? PhaseRange::of(*copy) : PhaseRange{};
        paintFigure(painter, playback, camera, own);
        if (copy != nullptr) {
            painter.translate(webHalfSize.width(), 0);
            paintFigure(painter, *copy, camera, annotationsOfCopy(own, playback, captionOfCopy_));
            painter.fillRect(0, 0, 1, webHalfSize.height(), theme::rule());
        }
    });
    return {{"drawing", std::move(drawing)}, {"spots", marks.spots()}};
}

WebCaption webCaptionOf(const Page& page, const Playback& playback) {
    const Inside* inside = playback.inside();
    if (inside == nullptr || !(stepSizeOf(page) || page.panels.testFlag(Panel::Explain))) {
        return {};
    }
    return {"<p>" + sentenceAtCursor(playback).toHtmlEscaped() + "</p>",
            htmlOfFormulas(wordingOf(Focus(playback, *inside).event()))};
}

} // namespace impulselab
