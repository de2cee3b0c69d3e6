#include "gui/debugger/formula_view.h"

#include "gui/text/formula_sheet.h"
#include "gui/theme/look.h"

#include <QMouseEvent>
#include <QPainter>

namespace impulselab {
namespace {

constexpr double margin = 3;

} // namespace

FormulaView::FormulaView(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
}

void FormulaView::lightTerm(const std::string& name) {
    if (std::exchange(litTerm_, name) != name) {
        update();
        emit termLit(name);
    }
}

void FormulaView::setWording(const Wording& wording) {
    wording_ = wording;
    typeset();
}

QRectF FormulaView::areaOf(const std::string& term) const {
    return toWidget().mapRect(page_.areaOf(term));
}

void FormulaView::typeset() {
    page_ = typesetFormulas(wording_, (width() - 2 * margin) / magnificationOf(*this));
    // The height is that before shrinking, or a scroll bar could come and go without end.
    setFixedHeight(qCeil(magnificationOf(*this) * page_.descent()));
    update();
}

QTransform FormulaView::toWidget() const {
    const double scale = std::clamp((width() - 2 * margin) / std::max(page_.width(), 1.0), 0.1,
                                    magnificationOf(*this));
    return QTransform::fromTranslate(margin, 0).scale(scale, scale);
}

void FormulaView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(toWidget());
    page_.paint(painter, litTerm_);
}

void FormulaView::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) {
        typeset();
    }
}

void FormulaView::mouseMoveEvent(QMouseEvent* event) {
    lightTerm(page_.termAt(toWidget().inverted().map(event->position())));
}

void FormulaView::leaveEvent(QEvent* /*event*/) {
    lightTerm({});
}

} // namespace impulselab
