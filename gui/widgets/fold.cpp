#include "gui/widgets/fold.h"

#include "gui/theme/look.h"
#include "gui/widgets/widgets.h"

#include <QAction>
#include <QToolButton>

namespace impulselab {

Fold::Fold(QString title, const char* name, QWidget* body, bool isOpen, QWidget* parent)
    : QWidget(parent), title_(std::move(title)), body_(body), opener_(new QAction(this)),
      button_(named(withRole(new QToolButton, "fold"), name)), heading_(newRow({button_}, 0, 8)) {
    opener_->setCheckable(true);
    opener_->setChecked(isOpen);
    button_->setDefaultAction(opener_);
    heading_->setContentsMargins(4, 0, 8, 0);
    heading_->addStretch();
    auto* column = newColumn({body}, 0, 0);
    column->insertLayout(0, heading_);
    column->setStretchFactor(body, 1);
    setLayout(column);
    connect(opener_, &QAction::toggled, this, &Fold::showState);
    followLook(this, [this] { showState(); });
}

void Fold::setTitle(const QString& title) {
    if (std::exchange(title_, title) != title) {
        showState();
    }
}

void Fold::addToHeading(QWidget* widget) {
    heading_->insertWidget(heading_->count() - 1, widget, 1);
}

void Fold::showState() {
    const bool isOpen = opener_->isChecked();
    opener_->setText((isOpen ? "▾ " : "▸ ") + title_);
    button_->setAccessibleName(title_);
    body_->setVisible(isOpen);
    // A splitter gives the room to the others only if this cannot take it.
    setMaximumHeight(isOpen ? QWIDGETSIZE_MAX : magnified(26, *this));
}

} // namespace impulselab
