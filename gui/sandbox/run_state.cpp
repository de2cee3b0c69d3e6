#include "gui/sandbox/run_state.h"

#include "gui/widgets/flow_layout.h"
#include "gui/widgets/widgets.h"

#include <QToolButton>

namespace impulselab {

RunState::RunState(Editor& editor, QWidget* parent) : QWidget(parent) {
    Session& session = editor.session();
    const auto newWay = [](const QString& text, const char* name) {
        auto* button = named(withRole(new QToolButton, "quiet"), name);
        button->setText(text);
        return button;
    };
    QLabel* state = named(newLabel({}, "start"), "state");
    QToolButton* adopt = newWay(tr("Use this moment as the start"), "useMoment");
    QToolButton* back = newWay(tr("Back to the start"), "backToStart");
    state->setWordWrap(false);
    auto* row = new FlowLayout({state, adopt, back}, 6);
    row->setContentsMargins(12, 3, 4, 0);
    setLayout(row);
    connect(back, &QToolButton::clicked, &session, &Session::reset);
    connect(adopt, &QToolButton::clicked, &editor, &Editor::useMomentAsStart);

    const auto refresh = [&session, state, adopt, back] {
        const bool isAtStart = session.isAtStart();
        state->setText(isAtStart ? tr("Editing the start") : tr("Changing only this run"));
        changeRole(*state, isAtStart ? "start" : "running");
        adopt->setVisible(!isAtStart);
        back->setVisible(!isAtStart);
    };
    connect(&editor, &Editor::changed, this, refresh);
    connect(&session, &Session::changed, this, refresh);
    connect(&session, &Session::activityChanged, this, refresh);
}

} // namespace impulselab
