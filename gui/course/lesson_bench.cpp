#include "gui/course/lesson_bench.h"

#include "gui/bench/lab_bench.h"
#include "gui/debugger/debugger_column.h"
#include "gui/user/preferences.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/phase_bar.h"
#include "gui/workbench/stage.h"
#include "gui/workbench/status_line.h"
#include "gui/workbench/transport_bar.h"

namespace impulselab {

LessonBench::LessonBench(Session& session)
    : Workbench(session, "lessonDebugger"), splitter_(new QSplitter) {
    const Parts& all = parts();
    followLook(this, [this] { parts().charts->setMaximumHeight(magnified(340, *this)); });

    // From the outside in, because Qt styles a widget again whenever an ancestor gets a parent.
    layOutAbove(splitter_);
    auto* middle = newColumn({}, 0, 1);
    splitter_->addWidget(holding(middle));
    for (QWidget* part : std::initializer_list<QWidget*>{
             all.stage, all.timeline, all.stage->tools(), all.status, all.charts}) {
        middle->addWidget(part);
    }
    middle->setStretchFactor(all.stage, 5);
    middle->setStretchFactor(all.charts, 2);
    all.stage->offerTools(false);

    splitter_->addWidget(all.debugger);
    splitter_->setHandleWidth(1);
    splitter_->setChildrenCollapsible(false);
    splitter_->setStretchFactor(0, 1);
    remember(*splitter_, "lessonSplitter", {330, 330});
}

void LessonBench::arrangeFor(const Page& page) {
    const Parts& all = parts();
    all.phases->setVisible(page.panels.testFlag(Panel::Phases));
    all.timeline->setVisible(page.panels.testFlag(Panel::Timeline));
    all.debugger->setVisible(all.debugger->offer(page.panels));
    makeRoomForSource(page.panels.testFlag(Panel::Source));
    all.charts->arrange(page.charts, page.theory, false);
    all.charts->setVisible(!page.charts.empty());
    const bool steps = page.hasStepButtons();
    all.transport->setVisible(steps || page.setup.stop || page.panels.testFlag(Panel::Timeline));
    all.transport->offer(steps, page.panels.testFlag(Panel::Steps));
    all.stage->setOverlays(page.overlays);
    canvas().arrangeFor(page);
    if (!page.changesInCopy.isEmpty()) {
        comparison().runBeside(page.changesInCopy.join("; "));
    }
}

/// Code needs longer lines than a sentence does.
void LessonBench::makeRoomForSource(bool isShown) {
    if (isShown && sizesWithoutSource_.isEmpty()) {
        sizesWithoutSource_ = splitter_->saveState();
        const int width =
            std::min(magnified(DebuggerColumn::widthForSource, *this), window()->width() * 3 / 8);
        splitter_->setSizes({std::max(splitter_->width() - width, width / 2), width});
    } else if (!isShown && !sizesWithoutSource_.isEmpty()) {
        splitter_->restoreState(std::exchange(sizesWithoutSource_, {}));
    }
}

void LessonBench::showStepCount(bool shown) {
    parts().transport->showStepCount(shown);
}

void LessonBench::leavePage() {
    canvas().setMarks({}, {});
}

void LessonBench::setLocked(bool locked) {
    for (QWidget* controls :
         std::initializer_list<QWidget*>{parts().transport, parts().phases, parts().timeline}) {
        controls->setEnabled(!locked);
    }
    canvas().setFocus();
}

} // namespace impulselab
