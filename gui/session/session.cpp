#include "gui/session/session.h"

#include "lessons/text/number_text.h"

namespace impulselab {
namespace {

constexpr int frameMilliseconds = 16;
constexpr int sliceMilliseconds = 12;

/// Longer, since nothing is being watched and every slice ends with a repaint.
constexpr int searchSliceMilliseconds = 80;

/// Long enough to read a sentence, at speed 1.
constexpr double autoStepSeconds = 1.6;

/// How much of the scene's time "next impact" looks through.
constexpr double impactHorizon = 60;

bool isBounce(const Event& event) {
    return std::holds_alternative<event::Bounced>(event);
}

std::optional<std::size_t> onlyDifference(const std::vector<std::string>& first,
                                          const std::vector<std::string>& second) {
    const auto [a, b] = std::ranges::mismatch(first, second);
    if (a == first.end() || b == second.end() ||
        !std::equal(a + 1, first.end(), b + 1, second.end())) {
        return std::nullopt;
    }
    return a - first.begin();
}

} // namespace

Session::Session(QObject* parent)
    : QObject(parent), search_(searchSliceMilliseconds), backfill_(sliceMilliseconds) {
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Session::tick);
    connect(&backfill_, &SlicedWork::finished, this, &Session::changed);
    connect(&backfill_, &SlicedWork::failed, this, &Session::stopFor);
    connect(&search_, &SlicedWork::progressed, this, [this](double share) {
        emit searchProgressed(share);
        emit changed();
    });
    connect(&search_, &SlicedWork::finished, this, [this] {
        pause();
        guarded([this] { emit advanced(false); });
    });
    connect(&search_, &SlicedWork::failed, this, [this](const QString& cause) {
        stopFor(cause);
        emit changed();
    });
}

const Series* Session::series(const std::string& expression) {
    const Series* found = playback_.follow(expression);
    if (found == nullptr && !backfill_.isRunning()) {
        backfill_.start([this] { return playback_.backfill() ? 1 : 0; });
    }
    return found;
}

std::pair<PropertyInfo, PropertyValue> Session::sceneProperty(const std::string& path) {
    const BoundProperty property = findProperty(setup_.scene, path);
    return {property.info, property.get()};
}

bool Session::isAtStart() const {
    const Timeline& timeline = playback_.timeline();
    return activity_ == Activity::Paused && timeline.step() == 0 && !timeline.edits().contains(0);
}

void Session::open(const Setup& setup) {
    pause(); // While those who hear of it still know the bodies.
    playback_ = setup.begin();
    setup_ = setup;
    stopIsAhead_ = true;
    breakpoints_.clear();
    held_.reset();
    emit opened();
    emit bodiesChanged();
    emit restarted();
    emit selectionChanged();
    emit advanced(false);
    emit changed();
}

void Session::restart(const Setup& setup) {
    if (activity_ != Activity::Playing) {
        pause();
    }
    const std::vector<std::string> oldNames = playback_.names();
    const bool sameBodies = bodyNames(setup.scene) == oldNames;
    const BodyId selected = sameBodies ? playback_.selected() : setup.selected;
    setup_ = setup;
    setup_.selected = selected;
    stopIsAhead_ = true;
    held_.reset();
    guarded([&] {
        playback_ = setup_.begin();
        if (!sameBodies) {
            breakpoints_.clear();
            if (const auto id = onlyDifference(oldNames, playback_.names())) {
                emit bodyRenamed(oldNames[*id], playback_.names()[*id]);
            }
            emit bodiesChanged();
        }
        emit restarted();
        emit advanced(false);
    });
}

void Session::reset() {
    pause();
    restart(setup_);
}

void Session::play() {
    setActivity(Activity::Playing);
}
void Session::hurry() {
    guarded([this] {
        for (int step = 0; step < Setup::mostSteps && activity_ == Activity::Playing &&
                           stopIsAhead_ && setup_.stop;
             ++step) {
            playOneStep();
        }
    });
}

void Session::autoStep() {
    setActivity(Activity::AutoStepping);
}
void Session::pause() {
    setActivity(Activity::Paused);
}

void Session::setActivity(Activity activity) {
    if (std::exchange(activity_, activity) == activity) {
        return;
    }
    // The first move comes at once, however slow the speed.
    timeOwed_ =
        activity == Activity::AutoStepping ? autoStepSeconds : playback_.state().settings.dt;
    sinceTick_.start();
    sinceRate_.start();
    timePlayed_ = 0;
    laggingRate_.reset();
    search_.stop();
    timer_.stop();
    if (activity == Activity::Playing || activity == Activity::AutoStepping) {
        timer_.start(frameMilliseconds);
    }
    emit activityChanged();
}

void Session::setSpeed(double speed) {
    speed_ = speed;
    emit speedChanged();
}

void Session::setStepSize(StepSize size) {
    stepSize_ = size;
    emit stepSizeChanged();
}

void Session::forward(StepSize size) {
    move([&] { playback_.forward(size); });
}

void Session::back(StepSize size) {
    move([&] { playback_.back(size); });
}

void Session::goTo(Position position) {
    move([&] { playback_.goTo(position); });
}

void Session::seek(std::int64_t step) {
    startSearch([this, step, from = std::optional<std::int64_t>()]() mutable {
        if (playback_.approach(step)) {
            return 1.0;
        }
        const std::int64_t now = playback_.timeline().step();
        from = from.value_or(now);
        return static_cast<double>(now - *from) / static_cast<double>(step - *from);
    });
}

void Session::goToImpact(const LoggedImpact& logged) {
    move([&] { playback_.goToImpact(logged); });
}

void Session::nextImpact() {
    startSearch([this, start = playback_.state().time] {
        if (playback_.forwardTo(isBounce)) {
            return 1.0;
        }
        const double share = (playback_.state().time - start) / impactHorizon;
        if (share >= 1) {
            notices_.post(
                tr("There was no impact in %1.").arg(formatMeasure(impactHorizon, "s", 1)));
        }
        return share;
    });
}

void Session::previousImpact() {
    move([this] {
        const std::int64_t earlierSteps = playback_.editable().steps;
        if (const Inside* inside = playback_.inside()) {
            const std::vector<Position> here = inside->step.find(isBounce);
            if (!here.empty() && here.front() < inside->position()) {
                playback_.backTo(isBounce);
                return;
            }
        }
        const auto& log = playback_.timeline().log().impacts();
        const auto later = std::ranges::upper_bound(log, earlierSteps, {}, &LoggedImpact::step);
        if (later == log.begin()) {
            notices_.post(tr("There is no earlier impact."));
            return;
        }
        playback_.seek(std::prev(later)->step);
        playback_.backTo(isBounce);
    });
}

void Session::select(BodyId body) {
    playback_.select(body);
    if (body != noBody) {
        series(playback_.names()[body] + ".x"); // For its trail.
        series(playback_.names()[body] + ".y");
    }
    emit selectionChanged();
    emit changed();
}

void Session::apply(const Edit& edit) {
    if (activity_ == Activity::Searching) {
        pause();
    }
    emit aboutToEdit();
    guarded([&] {
        const double dt = playback_.state().settings.dt;
        if (const std::int64_t dropped = playback_.apply(edit); dropped > 0) {
            notices_.post(tr("You changed the past, so the %1 that followed was dropped.")
                              .arg(formatMeasure(static_cast<double>(dropped) * dt, "s")));
        }
        emit advanced(false);
    });
}

void Session::rewrite(const EditLog& edits, std::int64_t from, std::int64_t until) {
    pause();
    guarded([&] { playback_.rewrite(edits, from); });
    seek(until);
}

void Session::tick() {
    timeOwed_ += speed_ * static_cast<double>(sinceTick_.nsecsElapsed()) * 1e-9;
    sinceTick_.start();
    if (activity_ == Activity::Playing && timeOwed_ >= playback_.state().settings.dt) {
        guarded([this] { playSlice(); });
    } else if (activity_ == Activity::AutoStepping && timeOwed_ >= autoStepSeconds) {
        timeOwed_ = 0;
        emit aboutToStep();
        guarded([this] {
            playback_.forward(stepSize_ == StepSize::Frame ? StepSize::Operation : stepSize_);
            emit advanced(false);
        });
    }
}

void Session::playSlice() {
    const double dt = playback_.state().settings.dt;
    while (activity_ == Activity::Playing && timeOwed_ >= dt) {
        // A scene that is too heavy runs slowly; it does not run up a debt.
        timeOwed_ = sinceTick_.elapsed() < sliceMilliseconds ? timeOwed_ - dt : 0;
        playOneStep();
        timePlayed_ += dt;
    }
    measureRate();
}

void Session::measureRate() {
    const double seconds = static_cast<double>(sinceRate_.elapsed()) / 1000;
    if (seconds >= 1) {
        const double rate = timePlayed_ / seconds;
        const bool lags =
            std::exchange(timePlayed_, 0) + playback_.state().settings.dt < 0.9 * speed_ * seconds;
        laggingRate_ = lags ? std::optional(rate) : std::nullopt;
        sinceRate_.start();
    }
}

void Session::playOneStep() {
    if (held_) {
        emit aboutToEdit();
        playback_.apply(*held_);
    }
    bool arrived = false;
    if (stopIsAhead_ && setup_.stop && breakpoints_.empty()) {
        arrived = setup_.stop->advance(playback_);
    } else if (const std::optional<std::size_t> hit =
                   advanceToBreakpoint(playback_, breakpoints_)) {
        pause();
        emit breakpointHit(static_cast<int>(*hit));
    }
    if (arrived) {
        stopIsAhead_ = false;
        pause();
    }
    emit advanced(arrived);
}

void Session::startSearch(SlicedWork::Piece piece) {
    setActivity(Activity::Searching);
    search_.start(std::move(piece));
    search_.runSlice();
}

void Session::stopFor(const QString& cause) {
    pause();
    notices_.post(tr("The run stopped: %1.").arg(cause));
}

void Session::move(const std::function<void()>& action) {
    pause();
    emit aboutToStep();
    guarded([&] {
        action();
        emit advanced(false);
    });
}

void Session::guarded(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        stopFor(tr("there is not enough memory"));
    } catch (const std::runtime_error& problem) {
        stopFor(problem.what());
    }
    emit changed();
}

} // namespace impulselab
