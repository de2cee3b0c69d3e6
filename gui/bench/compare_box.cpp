#include "gui/bench/compare_box.h"

#include "gui/text/words.h"
#include "gui/widgets/flow_layout.h"
#include "gui/widgets/widgets.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace impulselab {

CompareBox::CompareBox(Session& session, Comparison& comparison, QWidget* parent)
    : QWidget(parent) {
    QComboBox* changes =
        newEditableBox("compareChanges", tr("What to change in the copy, with semicolons between"));
    QPushButton* beside = newButton(tr("Run beside"), "runBeside");
    QPushButton* pin = newButton(tr("Pin this run"), "pinRun");
    QPushButton* clear = newButton(tr("Clear"), "clearComparison");
    QLabel* problem = named(newLabel({}, "wrong"), "compareProblem");
    pin->setToolTip(
        tr("Keep this run on the charts, faintly, while you change something and run again"));
    setLayout(
        newColumn({changes, holding(new FlowLayout({beside, pin, clear}, 4)), problem}, 8, 5));

    connect(changes->lineEdit(), &QLineEdit::returnPressed, beside, &QPushButton::click);
    connect(beside, &QPushButton::clicked, this, [&comparison, changes, problem] {
        try {
            comparison.runBeside(changes->currentText());
        } catch (const SceneError& error) {
            problem->setText(error.what());
            problem->show();
        }
    });
    connect(pin, &QPushButton::clicked, &comparison, &Comparison::pin);
    connect(clear, &QPushButton::clicked, &comparison, &Comparison::clear);
    connect(&comparison, &Comparison::changed, this, [&comparison, clear, problem] {
        clear->setEnabled(comparison.other() != nullptr);
        problem->hide();
    });
    connect(&session, &Session::bodiesChanged, this, [&session, &comparison, changes] {
        changes->clear();
        if (const Playback& playback = session.playback(); playback.selected() != noBody) {
            changes->addItem(toQString(playback.names()[playback.selected()]) +
                             ".restitution = 0.5");
        }
        changes->addItems({"world.integrator = explicitEuler", "world.broadPhase = bruteForce",
                           "world.continuous = false"});
        if (!comparison.changes().isEmpty()) {
            changes->setEditText(comparison.changes());
        }
    });
}

} // namespace impulselab
