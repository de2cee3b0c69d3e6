#include "gui/workbench/workbench.h"

#include "gui/bench/lab_bench.h"
#include "gui/debugger/breakpoints_panel.h"
#include "gui/debugger/explain_panel.h"
#include "gui/debugger/phase_details.h"
#include "gui/debugger/source_panel.h"
#include "gui/debugger/steps_panel.h"
#include "gui/theme/look.h"
#include "gui/user/preferences.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/phase_bar.h"
#include "gui/workbench/stage.h"
#include "gui/workbench/timeline_bar.h"
#include "gui/workbench/transport_bar.h"

#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace impulselab {
namespace {

constexpr std::array tabPanels{Panel::Inspector, Panel::Explain, Panel::Steps, Panel::Source,
                               Panel::Breakpoints};
constexpr int inspectorTab = 0;
constexpr int explainTab = 1;
constexpr int sideWidth = 330;
constexpr int narrowestSide = 300;
constexpr int sourceWidth = 560;

} // namespace

Workbench::Workbench(Session& session, const char* key, QWidget* parent)
    : QWidget(parent), session_(session), comparison_(new Comparison(session, &session)),
      transport_(new TransportBar(session)), phases_(new PhaseBar(session)),
      stage_(new Stage(session, *comparison_)), timeline_(new TimelineBar(session)),
      charts_(new LabBench(session, *comparison_)), tabs_(named(new QTabWidget, "sideTabs")),
      side_(newSide(session)), splitter_(new QSplitter) {
    followLook(this, [this] { charts_->setMaximumHeight(magnified(340, *this)); });
    auto* strip = newRow({timeline_, stage_->tools()}, 0, 0);
    strip->setStretchFactor(timeline_, 1);
    auto* middle = newColumn({stage_, charts_}, 0, 1);
    middle->insertLayout(1, strip);
    middle->setStretchFactor(stage_, 5);
    middle->setStretchFactor(charts_, 2);

    splitter_->addWidget(holding(middle));
    splitter_->addWidget(side_);
    splitter_->setHandleWidth(1);
    splitter_->setChildrenCollapsible(false);
    splitter_->setStretchFactor(0, 1);
    remember(*splitter_, key, {sideWidth, sideWidth});
    auto* column = newColumn({transport_, phases_}, 0, 0);
    column->addWidget(splitter_, 1);
    setLayout(column);

    connect(phases_, &PhaseBar::continuousChosen, this, &Workbench::continuousChosen);
    connect(&session, &Session::changed, this, &Workbench::followCursor);

    // Code needs longer lines than a sentence does.
    connect(tabs_, &QTabWidget::currentChanged, this, [this](int tab) {
        const bool showsSource = tab >= 0 && tabPanels[tab] == Panel::Source;
        if (showsSource) {
            sizesBeforeSource_ = splitter_->saveState();
            const int width = std::min(magnified(sourceWidth, *this), splitter_->width() * 11 / 20);
            splitter_->setSizes({std::max(splitter_->width() - width, sideWidth), width});
        } else if (!sizesBeforeSource_.isEmpty()) {
            splitter_->restoreState(std::exchange(sizesBeforeSource_, {}));
        }
    });
}

QWidget* Workbench::newSide(Session& session) {
    tabs_->addTab(holding(newColumn({}, 0, 0)), tr("Inspect"));
    auto* explain = new ExplainPanel(session);
    connect(explain, &ExplainPanel::termLit, &stage_->canvas(), &Canvas::lightTerm);
    tabs_->addTab(explain, tr("Explain"));
    tabs_->addTab(new StepsPanel(session), tr("Steps"));
    tabs_->addTab(new SourcePanel(session), tr("Source"));
    tabs_->addTab(new BreakpointsPanel(session), tr("Breakpoints"));
    auto* details = new PhaseDetails(session);
    connect(details, &PhaseDetails::cellPointedAt, &stage_->canvas(), &Canvas::lightCell);
    followLook(details,
               [details] { details->setMinimumWidth(magnified(narrowestSide, *details)); });
    tabs_->setUsesScrollButtons(false);
    auto* column = newColumn({tabs_, details}, 0, 0);
    column->setStretchFactor(tabs_, 1);
    return holding(column);
}

void Workbench::arrangeFor(const Page& page) {
    showPanels(page.panels);
    charts_->arrange(page.charts, page.theory, false);
    const bool steps = page.stepSize || page.panels.testFlag(Panel::Phases);
    transport_->setVisible(steps || page.setup.stop || page.panels.testFlag(Panel::Timeline));
    transport_->offer(steps, page.panels.testFlag(Panel::Steps));
    stage_->offerTools(false);
    stage_->setOverlays(page.overlays);
    stage_->canvas().arrangeFor(page);
}

void Workbench::leavePage() {
    stage_->canvas().setMarks({}, {});
}

void Workbench::arrangeForSandbox(const Presentation& presentation) {
    charts_->arrange(presentation.charts, presentation.theory, true);
    showPanels(~Panels());
    setLocked(false);
    transport_->show();
    transport_->offer(true, true);
    stage_->offerTools(true);
    stage_->setOverlays(presentation.overlays);
    session_.setSpeed(presentation.speed);
    if (presentation.view) {
        stage_->canvas().showRegion(*presentation.view);
    }
}

Presentation Workbench::presentation() const {
    const Playback& playback = session_.playback();
    return {.view = stage_->canvas().region(),
            .overlays = stage_->canvas().annotations().overlays,
            .charts = charts_->charts(),
            .theory = charts_->theory(),
            .selected = playback.selected(),
            .speed = session_.speed()};
}

Canvas& Workbench::canvas() {
    return stage_->canvas();
}

void Workbench::setInspector(QWidget* inspector) {
    tabs_->widget(inspectorTab)->layout()->addWidget(inspector);
}

/// Between steps there is nothing to explain, and inside one the explanation is the point.
void Workbench::followCursor() {
    const bool isInside = session_.playback().inside() != nullptr;
    const bool hasEntered = !std::exchange(wasInside_, isInside) && isInside;
    if (hasEntered && tabs_->currentIndex() == inspectorTab) {
        tabs_->setCurrentIndex(explainTab);
    } else if (session_.isAtStart() && tabs_->currentIndex() == explainTab &&
               tabs_->isTabVisible(inspectorTab)) {
        tabs_->setCurrentIndex(inspectorTab);
    }
}

void Workbench::setLocked(bool locked) {
    for (QWidget* controls : std::initializer_list<QWidget*>{transport_, phases_, timeline_}) {
        controls->setEnabled(!locked);
    }
    stage_->canvas().setFocus();
}

void Workbench::showLosses() {
    charts_->showLosses();
}

void Workbench::showPanels(Panels panels) {
    phases_->setVisible(panels.testFlag(Panel::Phases));
    timeline_->setVisible(panels.testFlag(Panel::Timeline));

    int shown = 0;
    for (int tab = std::ssize(tabPanels) - 1; tab >= 0; --tab) {
        tabs_->setTabVisible(tab, panels.testFlag(tabPanels[tab]));
        if (panels.testFlag(tabPanels[tab])) {
            tabs_->setCurrentIndex(tab);
            ++shown;
        }
    }
    tabs_->tabBar()->setVisible(shown > 1);
    side_->setVisible(shown > 0);
}

} // namespace impulselab
