#include "gui/charts/time_chart.h"

#include "engine/playback/expression_words.h"
#include "gui/charts/counted_charts.h"
#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/widgets/widgets.h"
#include "gui/widgets/word_box.h"

#include <QMenu>

namespace impulselab {
namespace {

constexpr double longestSpan = 10;
constexpr int bodiesInMenu = 24;

/// The window moves in jumps, so that the curves hold still while they are being read.
Interval timeWindow(double cursor, double furthest) {
    if (furthest <= longestSpan) {
        return {0, std::max(2.0, 2 * std::ceil(furthest / 2 - 1e-9))};
    }
    const double jump = longestSpan / 5;
    const double end = std::max(
        longestSpan, jump * std::ceil(std::min(furthest, cursor + longestSpan / 2) / jump));
    return {end - longestSpan, end};
}

} // namespace

TimeChart::TimeChart(Session& session, Comparison& comparison, QWidget* parent)
    : ChartView(parent), session_(session), comparison_(comparison) {
    connect(this, &ChartView::restyled, this, &TimeChart::refresh);
    connect(&session, &Session::changed, this, &TimeChart::refresh);
    connect(&comparison, &Comparison::changed, this, &TimeChart::refresh);
    connect(&session, &Session::bodyRenamed, this, &TimeChart::rename);
    connect(&session, &Session::bodiesChanged, this, &TimeChart::choose);
    connect(&plot(), &Plot::zoomed, this, [this](std::optional<Interval> window) {
        zoom_ = window;
        refresh();
    });
    connect(&plot(), &Plot::clicked, this, [this](double time) {
        if (choice_.isOverTime() && !isAnalysing()) {
            session_.seek(session_.playback().timeline().stepNear(time));
        }
    });
    connect(&session, &Session::activityChanged, this, &TimeChart::refresh);
    followLook(this, [this] { refresh(); });
}

void TimeChart::arrange(const ChartSetting& setting, const std::string& theory) {
    setting_ = setting;
    theory_ = theory;
    startAfresh(setting.look);
    choose();
    refresh();
}

void TimeChart::setKind(ChartKind kind) {
    setting_.kind = kind;
    setting_.look = {};
    arrange(setting_, theory_);
}

ChartSetting TimeChart::setting() const {
    ChartSetting setting{choice_.kind, {}, choice_.upwards, choice_.across, look(), choice_.asBars};
    for (const BodyId body : choice_.bodies) {
        setting.bodies.push_back(session_.playback().names()[body]);
    }
    return setting;
}

void TimeChart::rename(const std::string& old, const std::string& name) {
    for (std::string* expression : {&theory_, &setting_.upwards, &setting_.across}) {
        *expression = renamedIn(*expression, old, name);
    }
    std::ranges::replace(setting_.bodies, old, name);
}

void TimeChart::choose() {
    choice_ = ChartChoice::of(setting_, theory_, session_.playback().names());
    zoom_.reset();
}

void TimeChart::plotCustom(const std::string& upwards, const std::string& across) {
    const std::vector<std::string>& names = session_.playback().names();
    std::tie(setting_.upwards, setting_.across) =
        std::pair(quantityFor(upwards, names).name, quantityFor(across, names).name);
    setKind(ChartKind::Custom);
}

void TimeChart::addChoices(QMenu& menu) {
    using enum ChartKind;
    for (const ChartKind kind : {Energy, Ledger, Bars, Velocity, Position, Momentum, MomentumBars,
                                 Acceleration, Forces, Speeds}) {
        addKind(menu, kind);
    }
    if (!session_.playback().scene().measurements.empty()) {
        addKind(menu, Residuals);
    }
    QMenu* byBounce = menu.addMenu(tr("By bounce"));
    for (const ChartKind kind : {Peaks, Losses, Shares, Restitutions}) {
        addKind(*byBounce, kind);
    }
    byBounce->addSeparator();
    addCheckable(*byBounce, tr("As bars"), choice_.asBars, [this] {
        choice_.asBars = setting_.asBars = !choice_.asBars;
        refresh();
    })->setEnabled(isByBounce(choice_.kind));
    addQuantities(*menu.addMenu(tr("One quantity")));
    addCheckable(menu, titleOf(Custom), choice_.kind == Custom, [this] { askForCustom(); });
    menu.addSeparator();
    addBodies(*menu.addMenu(tr("More bodies")));
}

void TimeChart::addKind(QMenu& menu, ChartKind kind) {
    addCheckable(menu, titleOf(kind), kind == choice_.kind, [this, kind] { setKind(kind); });
}

void TimeChart::addBodies(QMenu& menu) {
    const Playback& playback = session_.playback();
    for (BodyId id = 0; id < playback.state().bodyCount() && menu.actions().size() < bodiesInMenu;
         ++id) {
        if (!playback.state().bodies[id].isStatic()) {
            addCheckable(menu, nameOf(id, playback.names()),
                         std::ranges::count(choice_.bodies, id) > 0,
                         [this, name = playback.names()[id]] {
                             if (std::erase(setting_.bodies, name) == 0) {
                                 setting_.bodies.push_back(name);
                             }
                             choose();
                             refresh();
                         });
        }
    }
    menu.setEnabled(!menu.isEmpty());
}

/// Those of the selected body, and of the joints that hold it.
void TimeChart::addQuantities(QMenu& menu) {
    const Playback& playback = session_.playback();
    const BodyId body = playback.selected();
    const auto offer = [&](QMenu& in, const Quantity& quantity) {
        in.addAction(titleOfQuantity(quantity.name, playback).replace('&', "&&"), this,
                     [this, name = quantity.name] { plotCustom(name, "time"); });
    };
    menu.setEnabled(body != noBody);
    if (body == noBody) {
        return;
    }
    for (std::size_t joint = 0; joint < playback.scene().joints.size(); ++joint) {
        if (playback.state().joints[joint].pair.has(body)) {
            QMenu* ofJoint =
                menu.addMenu(titleOf(playback.scene().joints[joint]).replace('&', "&&"));
            for (const JointQuantity& entry : jointQuantities()) {
                offer(*ofJoint, quantityOf(entry, joint));
            }
        }
    }
    for (const BodyQuantity& entry : bodyQuantities()) {
        offer(menu, quantityOf(entry, body, playback.names()[body]));
    }
}

void TimeChart::askForCustom() {
    const QList<Worded> quantities = quantitiesToOffer(session_.playback());
    auto* upwards = new WordBox("plotUpwards", tr("Plot"), quantities);
    auto* across = new WordBox("plotAcross", tr("Against"), quantities);
    upwards->setValue(choice_.upwards);
    across->setValue(choice_.across);
    askInForm(this, tr("Plot any quantity"), {{tr("Plot"), upwards}, {tr("Against"), across}},
              tr("Pick from the list, or type part of a name to narrow it. A formula such as "
                 "ball.vy^2 works too."),
              [this, upwards, across] { plotCustom(upwards->value(), across->value()); });
}

void TimeChart::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void TimeChart::hideEvent(QHideEvent* /*event*/) {
    QTimer::singleShot(0, this, &TimeChart::markZero); // The session may be on its way out.
}

const Outlook* TimeChart::outlook() {
    if (!choice_.needsOutlook(session_.playback().names())) {
        return nullptr;
    }
    return choice_.hasNamedBars() ? session_.lookAhead().outlookWithEdits()
                                  : session_.lookAhead().outlook();
}

void TimeChart::markZero() {
    const Outlook* ahead =
        isVisible() && choice_.dependsOnZero(session_.playback().names()) ? outlook() : nullptr;
    session_.markZeroOfPotential(this, ahead == nullptr ? std::nullopt : ahead->zero);
}

ChartData TimeChart::wholeData() {
    constexpr double forEver = std::numeric_limits<double>::max();
    return gather({-forEver, forEver}, 1'000'000);
}

void TimeChart::refresh() {
    drawForWidth(plot().width());
}

Interval TimeChart::timesInView() const {
    const Playback& playback = session_.playback();
    const double now = playback.state().time;
    if (!choice_.isOverTime()) {
        return {now - 3 * longestSpan, now};
    }
    const double furthest =
        std::max(playback.timeline().furthestTime(), comparison_.furthestTime());
    const bool isOver =
        session_.activity() == Session::Activity::Paused && furthest > 0 &&
        (session_.endsAtRest() || (session_.setup().stop && furthest < longestSpan));
    const double measured = endOfMeasurements(playback.scene());
    Interval usual = isOver ? Interval{0, 1.03 * furthest} : timeWindow(now, furthest);
    if (measured > 0 && (now <= 1.03 * measured || usual.max < measured)) {
        usual = {0, 1.03 * measured};
    }
    return look().acrossLimits.over(zoom_.value_or(usual));
}

void TimeChart::drawForWidth(int pixels) {
    if (!isVisible()) {
        return;
    }
    const Playback& playback = session_.playback();
    const Interval times = timesInView();
    ChartData chart = gather(times, std::max(pixels / 2, 100));
    if (choice_.kind == ChartKind::Ledger && session_.isBackfilling()) {
        for (Curve& curve : chart.curves) {
            curve.points.clear(); // Half a stack would mislead.
        }
    }
    if (choice_.isOverTime() || (zoom_ && !choice_.hasNamedBars())) {
        chart.window = choice_.isOverTime() ? times : zoom_;
    }
    setData(chart);
    markZero();
    plot().setCursorAt(choice_.isOverTime() ? std::optional(playback.state().time) : std::nullopt);
    if (session_.activity() != Session::Activity::Playing) {
        describeAt(quantityFor(choice_.quantityAcross(), playback.names()).read(playback.moment()));
    }
}

ChartData TimeChart::gather(Interval times, int buckets) {
    const ChartRequest request{choice_.withFirst(session_.playback().selected()), times, buckets,
                               [this](const Curve& curve) { return isShown(curve); }, outlook()};
    const ChartedRun run{session_.playback(), std::bind_front(&Session::series, &session_)};
    if (comparison_.other() == nullptr) {
        return chartOf(request, run);
    }
    const ChartedRun other{*comparison_.other(), std::bind_front(&Comparison::series, &comparison_),
                           comparison_.name()};
    return chartOf(request, run, &other);
}

} // namespace impulselab
