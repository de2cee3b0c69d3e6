#include "gui/canvas/other_run_view.h"

#include "gui/text/quantity_words.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"

#include <QPainter>

namespace impulselab {

OtherRunView::OtherRunView(Canvas& canvas, const Comparison& comparison, QWidget* parent)
    : QWidget(parent), canvas_(canvas), comparison_(comparison) {
    setAccessibleName(tr("The compared scene"));
    hide();
    connect(&canvas, &Canvas::redrawn, this, qOverload<>(&QWidget::update));
    connect(&comparison, &Comparison::changed, this, [this] {
        setVisible(comparison_.other() != nullptr && !comparison_.isPinned());
        const Playback* other = comparison_.other();
        canvas_.shareScalesWith(other != nullptr ? PhaseRange::of(*other) : PhaseRange{});
        update();
    });
}

void OtherRunView::paintEvent(QPaintEvent* /*event*/) {
    if (comparison_.other() == nullptr) {
        return;
    }
    QPainter painter(this);
    Camera camera = canvas_.camera();
    camera.size = QSizeF(size()) / magnificationOfScene(*this);
    painter.scale(magnificationOfScene(*this), magnificationOfScene(*this));
    const QString caption =
        tr("Copy %1. %2")
            .arg(comparison_.name(), titleOfChanges(comparison_.changes(), *comparison_.other()));
    lettering_ = paintFigure(painter, *comparison_.other(), camera,
                             annotationsOfCopy(canvas_.annotations(), canvas_.playback(), caption));
    painter.fillRect(0, 0, 1, height(), theme::rule());
}

} // namespace impulselab
