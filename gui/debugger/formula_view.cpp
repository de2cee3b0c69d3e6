#include "gui/debugger/formula_view.h"

#include "gui/text/formula_sheet.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"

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

void FormulaView::setWording(const Wording& wording, const std::vector<std::string>& openable) {
    wording_ = wording;
    openable_ = openable;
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
    painter.setPen(QPen(theme::accent(), 1, Qt::DotLine));
    for (const std::string& term : openable_) {
        if (const QRectF area = page_.areaOf(term); !area.isEmpty()) {
            painter.drawLine(area.bottomLeft(), area.bottomRight());
        }
    }
}

void FormulaView::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) {
        typeset();
    }
}

void FormulaView::mouseMoveEvent(QMouseEvent* event) {
    lightTerm(page_.termAt(toWidget().inverted().map(event->position())));
    setCursor(std::ranges::count(openable_, litTerm_) > 0 ? Qt::PointingHandCursor
                                                          : Qt::ArrowCursor);
}

void FormulaView::mousePressEvent(QMouseEvent* event) {
    const std::string term = page_.termAt(toWidget().inverted().map(event->position()));
    if (std::ranges::count(openable_, term) > 0) {
        emit termClicked(term);
    }
}

void FormulaView::leaveEvent(QEvent* /*event*/) {
    lightTerm({});
}

} // namespace impulselab
