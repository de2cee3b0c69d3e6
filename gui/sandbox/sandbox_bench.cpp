#include "gui/sandbox/sandbox_bench.h"

#include "gui/bench/compare_box.h"
#include "gui/bench/lab_bench.h"
#include "gui/debugger/debugger_column.h"
#include "gui/debugger/explain_panel.h"
#include "gui/theme/icon.h"
#include "gui/user/preferences.h"
#include "gui/widgets/fold.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/phase_bar.h"
#include "gui/workbench/stage.h"
#include "gui/workbench/status_line.h"
#include "gui/workbench/transport_bar.h"

#include <QActionGroup>
#include <QScrollArea>
#include <QToolButton>

namespace impulselab {

SandboxBench::SandboxBench(Session& session)
    : Workbench(session, "sandboxDebugger"), splitter_(new QSplitter),
      fill_(named(withRole(new QToolButton, "quiet"), "fillWindow")) {
    parts().transport->addFirst(newSwitcher());
    parts().transport->offer(true, true);
    parts().stage->offerTools(true);
    parts().debugger->offer(~Panels());
    connect(parts().transport, &TransportBar::debuggerUsed, this,
            [this] { arrange(Arrangement::Step); });
    connect(parts().phases, &PhaseBar::continuousChosen, this, &SandboxBench::continuousChosen);
}

QWidget* SandboxBench::newSwitcher() {
    const std::array choices{
        std::tuple("arrangeBuild", tr("Build"), tr("Make and change the scene")),
        std::tuple("arrangeExperiment", tr("Experiment"), tr("Charts, tables and sliders")),
        std::tuple("arrangeStep", tr("Step"), tr("Inside a step of the engine, with its source"))};
    auto* group = new QActionGroup(this);
    auto* row = newRow({}, 0, 0);
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const auto& [name, title, purpose] = choices[i];
        QAction* action = choices_[i] = remembered(group->addAction(title), name);
        action->setCheckable(true);
        action->setChecked(i == 0);
        action->setShortcut(QKeyCombination(Qt::CTRL, static_cast<Qt::Key>(Qt::Key_1 + i)));
        action->setToolTip(
            QString("%1 (%2)").arg(purpose, action->shortcut().toString(QKeySequence::NativeText)));
        connect(action, &QAction::toggled, this, [this, i](bool on) {
            if (on) {
                arrangement_ = static_cast<Arrangement>(i);
                showPanels();
                emit arranged(arrangement_);
            }
        });
        auto* button = named(withRole(new QToolButton, "arrangement"), name);
        button->setDefaultAction(action);
        row->addWidget(button);
    }
    return holding(row);
}

void SandboxBench::assemble(const EditorParts& editor) {
    sides_ = {editor.inspector, newExperimentSide(editor.data), parts().debugger};
    followLook(this, [this] {
        sides_[0]->setMinimumWidth(magnified(250, *this));
        sides_[1]->setMinimumWidth(magnified(280, *this));
    });
    middle_ = newMiddle(editor);
    for (QWidget* widget : {editor.tools, middle_, sides_[0], sides_[1], sides_[2]}) {
        splitter_->addWidget(widget);
    }
    splitter_->setHandleWidth(1);
    splitter_->setChildrenCollapsible(false);
    splitter_->setStretchFactor(1, 1);
    remember(*splitter_, "arrangementSplitter",
             {124, 400, 310, 420, DebuggerColumn::widthForSource});
    layOutAbove(splitter_);
    showPanels();
}

QWidget* SandboxBench::newExperimentSide(QWidget* dataBar) {
    fill_->setText(tr("Fill the window"));
    fill_->setToolTip(fill_->text());
    fill_->setIcon(iconNamed("fit"));
    fill_->setCheckable(true);
    connect(fill_, &QToolButton::toggled, this, &SandboxBench::showPanels);
    parts().charts->setCornerWidget(fill_);
    auto* compare = new Fold(tr("Compare with a copy in which…"), "foldCompare",
                             new CompareBox(session(), comparison()), false);
    remembered(compare->opener(), "showsCompare");
    auto* column = newColumn({dataBar, parts().charts, compare}, 0, 0);
    column->setStretchFactor(parts().charts, 1);
    return holding(column);
}

QWidget* SandboxBench::newMiddle(const EditorParts& editor) {
    auto* strip =
        newRow({newFolder(Arrangement::Build, editor.tools, "showsTools", tr("Tools"), true),
                parts().timeline, parts().stage->tools(),
                newFolder(Arrangement::Build, sides_[0], "showsInspector", tr("Inspector"), true),
                newFolder(Arrangement::Experiment, sides_[1], "showsCharts", tr("Charts"), true),
                newFolder(Arrangement::Step, sides_[2], "showsDebugger", tr("Explanation"), true)},
               0, 0);
    strip->setStretchFactor(parts().timeline, 1);
    for (const Foldable& foldable : foldables_) {
        foldable.button->defaultAction()->setIcon(
            iconNamed(foldable.panel == editor.tools ? "left-panel" : "right-panel"));
    }

    const QString title = tr("Notes and sliders");
    auto* status = newRow(
        {newFolder(Arrangement::Build, editor.notes, "showsNotesInBuild", title, false),
         newFolder(Arrangement::Experiment, editor.notes, "showsNotesInExperiment", title, true),
         newFolder(Arrangement::Step, editor.notes, "showsNotesInStep", title, false),
         editor.state},
        0, 0);
    status->setStretchFactor(editor.state, 1);
    parts().status->setUsual(holding(status));

    auto* scene = newColumn({parts().stage, holding(strip), parts().status}, 0, 0);
    scene->setStretchFactor(parts().stage, 1);
    auto* middle = new QSplitter(Qt::Vertical);
    middle->addWidget(holding(scene));
    middle->addWidget(editor.notes);
    middle->setHandleWidth(1);
    middle->setChildrenCollapsible(false);
    middle->setStretchFactor(0, 1);
    remember(*middle, "notesSplitter", {300, 100});
    return middle;
}

QToolButton* SandboxBench::newFolder(Arrangement arrangement, QWidget* panel, const char* name,
                                     const QString& title, bool isOpen) {
    auto* button = named(withRole(new QToolButton, "fold"), name);
    QAction* action = remembered(new QAction(button), name);
    action->setData(title);
    action->setToolTip(tr("Show or hide: %1").arg(title));
    action->setCheckable(true);
    action->setChecked(isOpen);
    button->setDefaultAction(action);
    button->setAccessibleName(title);
    connect(action, &QAction::toggled, this, &SandboxBench::showPanels);
    foldables_.push_back({arrangement, panel, button});
    return button;
}

void SandboxBench::arrange(Arrangement arrangement) {
    choices_[static_cast<std::size_t>(arrangement)]->setChecked(true);
}

void SandboxBench::showPanels() {
    const bool chartsFill = arrangement_ == Arrangement::Experiment && fill_->isChecked();
    QSet<QWidget*> wanted;
    for (const auto& [arrangement, panel, button] : foldables_) {
        QAction& opener = *button->defaultAction();
        opener.setText((opener.isChecked() ? "▾ " : "▸ ") + opener.data().toString());
        button->setVisible(arrangement == arrangement_);
        if (arrangement == arrangement_ && opener.isChecked()) {
            wanted.insert(panel);
        }
    }
    // What goes must go first, or the window would grow to hold both.
    for (const bool shown : {false, true}) {
        for (const Foldable& foldable : foldables_) {
            if (wanted.contains(foldable.panel) == shown) {
                foldable.panel->setVisible(shown);
            }
        }
    }
    middle_->setVisible(!chartsFill || !wanted.contains(sides_[1]));
    parts().phases->setVisible(arrangement_ == Arrangement::Step);
    parts().transport->hideEngineTerms(arrangement_ != Arrangement::Step);
    parts().stage->offerFreeAxis(arrangement_ == Arrangement::Step);
}

void SandboxBench::present(const Presentation& presentation) {
    parts().charts->arrange(presentation.charts, presentation.theory, true);
    parts().stage->setOverlays(presentation.overlays);
    canvas().setMeasures(presentation.measures);
    canvas().hideFilm(presentation.hidesFilm);
    session().setSpeed(presentation.speed);
    session().setFrame(presentation.frame);
    fill_->setChecked(false);
    arrange(presentation.arrangement.value_or(arrangement_));
    if (presentation.view) {
        canvas().showRegion(*presentation.view);
    }
}

void SandboxBench::showNotes(const QString& notes) {
    parts().debugger->explanation().setNotes(notes);
}

void SandboxBench::showLosses() {
    showCharts({{ChartKind::Ledger}, parts().charts->charts().back()});
}

void SandboxBench::showCharts(const std::vector<ChartSetting>& charts) {
    arrange(Arrangement::Experiment);
    findChild<QAction*>("showsCharts")->setChecked(true);
    parts().charts->arrange(charts, std::string(parts().charts->theory()), true);
}

} // namespace impulselab
