#include "gui/sandbox/run_state.h"

#include "gui/widgets/widgets.h"

#include <QAction>
#include <QMenu>
#include <QToolButton>

namespace impulselab {

RunState::RunState(Editor& editor, QWidget* parent)
    : QWidget(parent), session_(editor.session()), state_(named(newLabel({}, "start"), "state")),
      ways_(holding(newRow({}, 0, 6))),
      more_(named(withRole(new QToolButton, "quiet"), "moreWays")) {
    more_->setText("…");
    more_->setAccessibleName(tr("Ways back to the start"));
    giveMenu(*more_, new QMenu(more_));
    const auto addWay = [this](const QString& text, const char* name) {
        auto* button = named(withRole(new QToolButton, "quiet"), name);
        button->setDefaultAction(more_->menu()->addAction(text));
        ways_->layout()->addWidget(button);
        return button->defaultAction();
    };
    connect(addWay(tr("Use this moment as the start"), "useMoment"), &QAction::triggered, &editor,
            &Editor::useMomentAsStart);
    connect(addWay(tr("Back to the start"), "backToStart"), &QAction::triggered, &session_,
            &Session::reset);

    state_->setWordWrap(false);
    auto* row = newRow({state_, ways_, more_}, 0, 6);
    row->setContentsMargins(12, 0, 4, 0);
    row->addStretch();
    setLayout(row);

    connect(&editor, &Editor::changed, this, &RunState::refresh);
    connect(&session_, &Session::changed, this, &RunState::refresh);
    connect(&session_, &Session::activityChanged, this, &RunState::refresh);
}

int RunState::widthWith(const QWidget& ways) const {
    const QMargins margins = layout()->contentsMargins();
    return margins.left() + state_->sizeHint().width() + layout()->spacing() +
           ways.sizeHint().width() + margins.right();
}

QSize RunState::minimumSizeHint() const {
    return {widthWith(*more_), more_->sizeHint().height()};
}

void RunState::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

void RunState::refresh() {
    const bool isAtStart = session_.isAtStart();
    state_->setText(isAtStart ? tr("Editing the start") : tr("Changing only this run"));
    changeRole(*state_, isAtStart ? "start" : "running");
    const bool waysFit = width() >= widthWith(*ways_);
    ways_->setVisible(!isAtStart && waysFit);
    more_->setVisible(!isAtStart && !waysFit);
}

} // namespace impulselab
