#include "gui/workbench/phase_bar.h"

#include "gui/text/words.h"
#include "gui/widgets/flow_layout.h"
#include "gui/widgets/widgets.h"

#include <QCheckBox>
#include <QToolButton>

namespace impulselab {

PhaseBar::PhaseBar(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), pass_(named(newLabel({}, "heading"), "pass")),
      continuous_(named(new QCheckBox(tr("Continuous")), "continuous")) {
    auto* row = new FlowLayout({}, 1);
    row->setContentsMargins(8, 3, 12, 3);
    for (const Phase phase : allPhases) {
        auto* button = withRole(new QToolButton, "phase");
        button->setObjectName(toQString(nameOf(phase)) + "Phase");
        button->setText(titleOf(phase));
        button->setToolTip(plainSentence(wordingOf(event::PhaseStarted{phase}), {}));
        button->setCheckable(true);
        connect(button, &QToolButton::clicked, this, [this, phase] { goTo(phase); });
        if (!phases_.isEmpty()) {
            QLabel* arrow = newLabel("›", "caption");
            arrow->setWordWrap(false);
            row->addWidget(arrow);
        }
        row->addWidget(button);
        phases_.append(button);
    }
    pass_->setWordWrap(false);
    pass_->setIndent(10);
    pass_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* rest = newRow({pass_, continuous_}, 0, 6);
    rest->setStretchFactor(pass_, 1);
    row->addWidget(holding(rest));
    setLayout(row);
    withRole(this, "bar");

    continuous_->setToolTip(
        tr("When this is on, the engine looks ahead for impacts.\nWhen it is off, the engine uses "
           "the game method, bodies overlap, and fast ones tunnel."));
    connect(continuous_, &QCheckBox::clicked, this, &PhaseBar::continuousChosen);
    connect(&session, &Session::changed, this, &PhaseBar::refresh);
}

void PhaseBar::goTo(Phase phase) {
    const Inside* inside = session_.playback().inside();
    const int passStart =
        inside != nullptr ? inside->phaseIndex - static_cast<int>(inside->phase.phase) : 0;
    session_.goTo({passStart + static_cast<int>(phase), Playback::phaseEnd});
}

void PhaseBar::refresh() {
    const Inside* inside = session_.playback().inside();
    for (const Phase phase : allPhases) {
        phases_[static_cast<int>(phase)]->setChecked(inside != nullptr &&
                                                     inside->phase.phase == phase);
    }
    const Settings& settings = session_.playback().state().settings;
    QStringList notes;
    if (settings.methodInUse() == Method::Game) {
        notes.append(tr("game method"));
    }
    if (inside != nullptr && inside->step.passes() > 1) {
        notes.append(titleOfPass(inside->phase.passes, inside->phase.pass));
    }
    pass_->setText(notes.join(" · "));
    continuous_->setChecked(settings.continuous);
}

} // namespace impulselab
