#include "engine/measurement/restitution.h"
#include "tests/bench/benchmarks.h"
#include "tests/support/made_up_films/made_up_film.h"
#include "video/tracking/bounce_check.h"
#include "video/tracking/tracker.h"

#include <QElapsedTimer>
#include <QTemporaryDir>

#include <iostream>

namespace impulselab::bench {
namespace {

void unwatched(double /*share*/) {}

struct FilmOutcome {
    bool isRight;
    bool isDoubted;
};

FilmOutcome outcomeOf(const Track& track, const Tracker& tracker, const test::MadeUpFilm& film) {
    const auto [bounces, doubt] =
        checkBounces(readingsOf(track, *tracker.video(), tracker.steadying()));
    return {bounces &&
                std::abs(restitutionOf(bounces->peaks).overall.value - film.restitution) <= 0.01,
            !(track.doubt + doubt).isEmpty()};
}

/// A user would click where the ball is easy to see, which is at the top of its first bounce.
Click clickAtFirstPeak(const test::MadeUpFilm& film, const Video& video) {
    const double fall = std::sqrt(2 * film.dropHeight / test::MadeUpFilm::gravity);
    const int frame =
        video.frameNearest(film.slowMotion * (film.heldFor + fall * (1 + film.restitution)));
    return {film.positionsAt(video.times()[frame]).front(), frame};
}

void timeFilm(test::MadeUpFilm::Codec codec, const char* name, const QString& path) {
    test::MadeUpFilm film;
    film.size = {1920, 1080};
    film.frameRate = 60;
    film.seconds = 10;
    film.restitution = 0.88;
    film.wall = test::MadeUpFilm::Wall::Cluttered;
    film.shake = 0.4;
    film.noise = 3;
    film.bitRate = 20'000'000;
    film.codec = codec;
    film.write(path);
    QElapsedTimer timer;
    timer.start();
    const auto video = Video::read(path, {}, unwatched);
    const qint64 decoding = timer.elapsed();
    Tracker(video, unwatched).findBall({}, unwatched);
    std::cout << "| " << name << " | " << decoding << " | " << timer.elapsed() << " |\n";
}

} // namespace

void films() {
    constexpr unsigned count = 100;
    const auto first =
        static_cast<unsigned>(std::max(1, qEnvironmentVariableIntValue("FILMS_FIRST")));
    const QTemporaryDir folder;
    std::cout
        << "| 10 s of 1080p at 60 frames a second | Decoded (ms) | Tracked (ms) |\n|---|---|---|\n";
    timeFilm(test::MadeUpFilm::Codec::H264, "H.264", folder.filePath("h264.mp4"));
    timeFilm(test::MadeUpFilm::Codec::Hevc, "HEVC", folder.filePath("hevc.mp4"));

    std::map<std::string, int> counts{{"Wrong, with no warning", 0}};
    for (unsigned seed = first; seed < first + count; ++seed) {
        const test::MadeUpFilm film = test::MadeUpFilm::varied(seed);
        const QString path = folder.filePath("film." + film.suffix);
        film.write(path);
        const Tracker tracker(Video::read(path, {}, unwatched), unwatched);
        FilmOutcome outcome = outcomeOf(tracker.findBall({}, unwatched), tracker, film);
        std::string words = outcome.isRight ? "Right to 0.01" : "Wrong, with no warning";
        if (outcome.isDoubted) {
            outcome = outcomeOf(
                tracker.followBall(clickAtFirstPeak(film, *tracker.video()), {}, unwatched),
                tracker, film);
            words = std::string("Asked for a click, and was then ") +
                    (outcome.isRight ? "right" : "wrong or without an e") +
                    (outcome.isDoubted ? ", with a warning" : ", with no warning");
        }
        ++counts[words];
        if (words != "Right to 0.01") {
            std::cerr << seed << ": " << words << ": " << film.description().toStdString() << '\n';
        }
    }
    std::cout << "\n| Of " << count << " made-up films | |\n|---|---|\n";
    for (const auto& [words, number] : counts) {
        std::cout << "| " << words << " | " << number << " |\n";
    }
}

} // namespace impulselab::bench
