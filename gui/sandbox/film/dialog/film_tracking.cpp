#include "gui/sandbox/film/dialog/film_tracking.h"

#include "video/tracking/bounce_check.h"

namespace impulselab {
namespace {

constexpr std::size_t mostUndoneFilmEdits = 100;
constexpr double shortestPartOfFilm = 0.1;
constexpr auto trimmingEdit = "trim";

struct FirstReading {
    std::shared_ptr<const Video> video;
    bool isOverview = false;
};

FirstReading readWholeOrOverview(const QString& path, const VideoFacts& facts, const Job& job) {
    if (facts.duration > Video::mostSeconds) {
        return {Video::readOverview(path, job.progress()), true};
    }
    try {
        return {Video::read(path, {}, job.progress())};
    } catch (const VideoError&) {
        // A file that does not state its length may turn out to be too long.
        if (!facts.duration) {
            const auto overview = Video::readOverview(path, job.progress());
            if (overview->times().back() > Video::mostSeconds / 2) {
                return {overview, true};
            }
        }
        throw;
    }
}

/// After a trim, a track that is still good is kept, so that the result does not jump about.
bool isTrackStillGood(const Tracker& tracker, const MarkedThing& thing, FilmSubject subject,
                      VideoPart part) {
    const TrackReadings readings =
        readingsOf(thing.track, *tracker.video(), tracker.steadying(), part);
    if (readings.heights.empty() || !thing.track.doubt.isEmpty() ||
        !thing.searched.has(part.from) || !thing.searched.has(part.to)) {
        return false;
    }
    if (subject != FilmSubject::Ball) {
        return true;
    }
    const CheckedBounces checked = checkBounces(readings);
    return checked.bounces && checked.doubt.isEmpty();
}

MarkedThing searchedFor(MarkedThing thing, const Tracker& tracker, FilmSubject subject,
                        VideoPart part, const Job& job) {
    thing.awaitsSearch = false;
    if (isTrackStillGood(tracker, thing, subject, part)) {
        return thing;
    }
    thing.searched = part;
    if (!thing.click) {
        thing.track = tracker.findBall(part, job.progress());
        return thing;
    }
    // A thing is followed from its click, even if that frame has been trimmed off.
    const double clicked = tracker.video()->times().at(thing.click->frame);
    thing.searched = {std::min(part.from, clicked), std::max(part.to, clicked)};
    thing.track = subject == FilmSubject::Ball
                      ? tracker.followBall(*thing.click, thing.searched, job.progress())
                      : tracker.followObject(*thing.click, thing.searched, job.progress());
    return thing;
}

} // namespace

FilmTracking::FilmTracking() {
    connect(&work_, &BackgroundWork::progressed, this, &FilmTracking::progressed);
    connect(&work_, &BackgroundWork::failed, this, [this](const QString& cause) {
        if (tracker_) {
            stopSearching();
        } else if (overview_) {
            returnToOverview();
        }
        emit failed(cause);
    });
}

void FilmTracking::open(const QString& path, const VideoFacts& facts) {
    work_.compute(std::bind_front(readWholeOrOverview, path, facts),
                  [this](const FirstReading& reading) {
                      if (reading.isOverview) {
                          overview_ = reading.video;
                          showOverview({0, Video::mostSeconds});
                      } else {
                          steady(reading.video);
                      }
                  });
    work_.waitBriefly();
}

void FilmTracking::readChosenPart() {
    work_.compute([path = video_->path(), part = keptSpan()](
                      const Job& job) { return Video::read(path, part, job.progress()); },
                  std::bind_front(&FilmTracking::steady, this));
    setStage(Stage::Reading);
    work_.waitBriefly();
}

void FilmTracking::returnToOverview() {
    work_.cancel();
    showOverview(video_ == overview_ ? markings_.part : video_->part());
}

void FilmTracking::showOverview(VideoPart part) {
    stage_ = Stage::ChoosingPart;
    show(overview_, part);
}

void FilmTracking::show(std::shared_ptr<const Video> video, VideoPart part) {
    const FilmSubject subject = markings_.subject;
    const MarkedThing unmarked{.awaitsSearch = subject == FilmSubject::Ball};
    markings_ = {subject, part, std::vector(markings_.things.size(), unmarked)};
    video_ = std::move(video);
    tracker_.reset();
    past_.clear();
    future_.clear();
    editInHand_.clear();
    emit videoChanged();
    emit changed();
}

void FilmTracking::steady(const std::shared_ptr<const Video>& video) {
    work_.compute(
        [video](const Job& job) { return std::make_shared<const Tracker>(video, job.progress()); },
        [this](std::shared_ptr<const Tracker> tracker) {
            tracker_ = std::move(tracker);
            search();
        });
    stage_ = Stage::Steadying;
    show(video, {});
    work_.waitBriefly();
}

/// Starts on the first thing that awaits a search. Until there is a tracker, they all go on
/// waiting.
void FilmTracking::search() {
    if (!tracker_) {
        emit changed();
        return;
    }
    const auto next = std::ranges::find_if(markings_.things, &MarkedThing::awaitsSearch);
    if (next == markings_.things.end()) {
        work_.cancel();
        setStage(Stage::Ready);
        return;
    }
    work_.compute(
        [thing = *next, tracker = tracker_, subject = markings_.subject, part = markings_.part](
            const Job& job) { return searchedFor(thing, *tracker, subject, part, job); },
        [this, index = next - markings_.things.begin()](MarkedThing thing) {
            markings_.things.at(index) = std::move(thing);
            search();
        });
    setStage(Stage::Searching);
    work_.waitBriefly();
}

void FilmTracking::setStage(Stage stage) {
    stage_ = stage;
    emit progressed(0);
    emit changed();
}

void FilmTracking::stopSearching() {
    for (MarkedThing& thing : markings_.things) {
        thing.awaitsSearch = false;
    }
    search();
}

void FilmTracking::cancel() {
    work_.cancel();
}

VideoPart FilmTracking::wholeSpan() const {
    const std::vector<double>& times = video_->times();
    const double stated = video_ == overview_ ? video_->facts().duration.value_or(0) : 0;
    return {times.front(), std::max({times.back(), stated, times.front() + shortestPartOfFilm})};
}

VideoPart FilmTracking::keptSpan() const {
    const VideoPart whole = wholeSpan();
    return {std::max(whole.from, markings_.part.from), std::min(whole.to, markings_.part.to)};
}

std::optional<Vec2> FilmTracking::markOf(int thing, int frame) const {
    const std::map<int, Vec2>& marks = markings_.things.at(thing).track.marks;
    const auto mark = marks.find(frame);
    return mark == marks.end() ? std::nullopt : std::optional(mark->second);
}

bool FilmTracking::canCorrect(int thing) const {
    return tracker_ && !markings_.things.at(thing).awaitsSearch;
}

void FilmTracking::setSubject(FilmSubject subject) {
    if (subject == markings_.subject) {
        return;
    }
    remember();
    if (subject == FilmSubject::Ball || markings_.subject == FilmSubject::Ball) {
        markings_.things = {{.awaitsSearch = subject == FilmSubject::Ball}};
    }
    markings_.things.resize(subject == FilmSubject::TwoCarts ? 2 : 1);
    markings_.subject = subject;
    search();
}

void FilmTracking::pointOut(int thing, Click click) {
    remember();
    markings_.things.at(thing) = {.click = click, .awaitsSearch = true};
    search();
}

void FilmTracking::placeMark(int thing, int frame, Vec2 place) {
    if (!canCorrect(thing)) {
        return;
    }
    remember(QString("mark %1 %2").arg(thing).arg(frame));
    MarkedThing& followed = markings_.things.at(thing);
    if (followed.track.marks.empty()) {
        followed.track.doubt.clear(); // It said that nothing was found.
    }
    followed.track.marks[frame] = place;
    followed.isCorrected = true;
    emit changed();
}

void FilmTracking::removeMark(int thing, int frame) {
    if (canCorrect(thing) && markOf(thing, frame)) {
        remember();
        markings_.things.at(thing).track.marks.erase(frame);
        markings_.things.at(thing).isCorrected = true;
        emit changed();
    }
}

void FilmTracking::setRuler(const Segment& ruler) {
    remember("ruler");
    markings_.ruler = ruler;
    emit changed();
}

/// An end that is moved past the other one sends that as far on as it may go.
void FilmTracking::trimStart(double time) {
    const VideoPart whole = wholeSpan();
    const double from = std::max(whole.from, std::min(time, whole.to - shortestPartOfFilm));
    const double to = from + shortestPartOfFilm > keptSpan().to ? whole.to : keptSpan().to;
    trim({from, std::min(to, from + Video::mostSeconds)});
}

void FilmTracking::trimEnd(double time) {
    const VideoPart whole = wholeSpan();
    const double to = std::min(whole.to, std::max(time, whole.from + shortestPartOfFilm));
    const double from = to - shortestPartOfFilm < keptSpan().from ? whole.from : keptSpan().from;
    trim({std::max(from, to - Video::mostSeconds), to});
}

void FilmTracking::trim(VideoPart part) {
    if (stage_ != Stage::Reading) {
        remember(trimmingEdit);
        markings_.part = part;
        emit changed();
    }
}

void FilmTracking::finishEdit() {
    if (std::exchange(editInHand_, {}) != trimmingEdit) {
        return;
    }
    for (MarkedThing& thing : markings_.things) {
        thing.awaitsSearch =
            !thing.isCorrected && (thing.click || markings_.subject == FilmSubject::Ball);
    }
    search();
}

void FilmTracking::remember(const QString& edit) {
    if (std::exchange(editInHand_, edit) != edit || edit.isEmpty()) {
        past_.push_back(markings_);
    }
    if (past_.size() > mostUndoneFilmEdits) {
        past_.pop_front();
    }
    future_.clear();
}

void FilmTracking::restore(std::deque<Markings>& from, std::deque<Markings>& to) {
    if (!from.empty()) {
        to.push_back(std::exchange(markings_, std::move(from.back())));
        from.pop_back();
        editInHand_.clear();
        search();
    }
}

} // namespace impulselab
