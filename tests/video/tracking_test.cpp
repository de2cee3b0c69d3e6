#include "engine/measurement/restitution.h"
#include "engine/measurement/scatter.h"
#include "tests/support/checks.h"
#include "tests/support/made_up_films/made_up_film.h"
#include "video/tracking/bounce_check.h"
#include "video/tracking/tracker.h"

#include <QJsonDocument>

using namespace impulselab;
using namespace impulselab::test;

class TrackingTest : public QObject {
    Q_OBJECT

    using Change = std::function<void(MadeUpFilm&)>;

    QTemporaryDir folder_;

    static void carryOn(double /*share*/) {}

    QString written(const MadeUpFilm& film) const {
        const QString path = folder_.filePath("film." + film.suffix);
        film.write(path);
        return path;
    }

    Tracker trackerOf(const MadeUpFilm& film) const {
        return {Video::read(written(film), {}, carryOn), carryOn};
    }

    static CheckedBounces checked(const Track& track, const Tracker& tracker) {
        return checkBounces(readingsOf(track, *tracker.video(), tracker.steadying()));
    }

    static double restitutionIn(const Track& track, const Tracker& tracker) {
        const std::optional<Bounces> bounces = checked(track, tracker).bounces;
        return bounces ? restitutionOf(bounces->peaks).overall.value : 0;
    }

    /// In pixels. Nine marks in ten are this near to the thing.
    static double missOf(const Track& track, const MadeUpFilm& film, std::size_t thing = 0) {
        const std::vector<double> times = film.frameTimes();
        std::vector<double> misses;
        misses.reserve(track.marks.size());
        for (const auto& [frame, mark] : track.marks) {
            misses.push_back(length(mark - film.positionsAt(times[frame])[thing]));
        }
        return quantileOf(misses, 0.9);
    }

    static Click clickOn(const MadeUpFilm& film, int frame, std::size_t thing = 0) {
        return {film.positionsAt(film.frameTimes()[frame])[thing] + Vec2{1, -1}, frame};
    }

    static std::vector<std::pair<const char*, Change>> flaws() {
        return {{"a tiny blurred ball, a shaky hand and a changing exposure",
                 [](MadeUpFilm& film) {
                     film.ballRadius = 0.008;
                     film.exposureTime = 1.0 / 40;
                     film.shake = 0.7;
                     film.exposureChange = 0.2;
                     film.wall = MadeUpFilm::Wall::Cluttered;
                 }},
                {"a white ball with two shadows that are clearer than it is",
                 [](MadeUpFilm& film) {
                     film.ballColour = {240, 238, 232};
                     film.shadowDarkness = 0.22;
                     film.lampRadius = 0.03;
                     film.wallDistance = 0.35;
                     film.restitution = 0.87;
                 }},
                {"held for long at the edge, by someone in stripes who walks off",
                 [](MadeUpFilm& film) {
                     film.heldFor = 2.2;
                     film.seconds = 5;
                     film.viewTop = 1.2;
                     film.stripedClothes = true;
                     film.personWalks = true;
                 }},
                {"a basketball in front of someone, from a camera that looks down",
                 [](MadeUpFilm& film) {
                     film.ballRadius = 0.12;
                     film.markings = MadeUpFilm::Markings::Basketball;
                     film.personBehindBall = true;
                     film.tilt = 14;
                     film.restitution = 0.72;
                     film.floorShine = 0.25;
                 }},
                {"slow motion", [](MadeUpFilm& film) {
                     film.size = {240, 426};
                     film.slowMotion = 4;
                     film.seconds = 2.4;
                 }}};
    }

private slots:
    void theBallIsFoundWithNoClick_data() {
        QTest::addColumn<int>("row");
        for (int row = 0; const auto& [name, change] : flaws()) {
            QTest::newRow(name) << row++;
        }
    }
    void theBallIsFoundWithNoClick() {
        QFETCH(int, row);
        MadeUpFilm film;
        flaws()[row].second(film);
        const Tracker tracker = trackerOf(film);
        const Track track = tracker.findBall({}, carryOn);
        QCOMPARE(track.doubt + checked(track, tracker).doubt, "");
        VERIFY_NEAR(restitutionIn(track, tracker), film.restitution, 0.01);
        const double streak =
            std::sqrt(2 * MadeUpFilm::gravity * film.dropHeight) * film.exposureTime;
        VERIFY_NEAR(missOf(track, film), 0.0,
                    2 + (0.3 * film.ballRadius + 0.1 * streak) / film.metresPerPixel());
        QCOMPARE(isDropImplausible(checked(track, tracker).bounces.value_or(Bounces{{{}}}), 1),
                 film.slowMotion > 1);
    }

    void aBallAsGreyAsAShadowNeedsAClick() {
        MadeUpFilm film;
        film.ballColour = {140, 137, 130};
        film.floorColour = film.wallColour;
        film.floor = MadeUpFilm::Floor::Plain;
        film.skirtingBoard = false;
        const Tracker tracker = trackerOf(film);
        VERIFY_CONTAINS(tracker.findBall({}, carryOn).doubt, "shadow");
        for (const int frame : {0, 20, 45}) { // It is held, falls, and has bounced.
            const Track track = tracker.followBall(clickOn(film, frame), {}, carryOn);
            QCOMPARE(track.doubt, "");
            VERIFY_NEAR(restitutionIn(track, tracker), film.restitution, 0.01);
            VERIFY_NEAR(missOf(track, film), 0.0, 5);
        }
    }

    void theCamerasShakeIsTakenOut() {
        MadeUpFilm film;
        film.subject = MadeUpFilm::Subject::NoBall;
        film.shake = 1;
        film.cameraSway = 0;
        film.metreRule = true;
        film.stripedClothes = true;
        film.personWalks = true;
        const Tracker tracker = trackerOf(film);
        const std::vector<double> times = film.frameTimes();
        const Vec2 start = film.metreRuleAt(0)[0];
        double shake = 0;
        for (std::size_t frame = 0; frame < times.size(); ++frame) {
            const Vec2 seen = film.metreRuleAt(times[frame])[0];
            shake = std::max(shake, length(seen - start));
            VERIFY_NEAR(tracker.steadying()[frame](seen), start, 2);
        }
        QVERIFY(shake > 10);
        const Track none = tracker.findBall({}, carryOn);
        VERIFY_CONTAINS(none.doubt + checked(none, tracker).doubt, "No bouncing ball");
        QVERIFY(none.marks.empty());
    }

    void oneClickFollowsABobOrACart() {
        for (const auto subject : {MadeUpFilm::Subject::Pendulum, MadeUpFilm::Subject::TwoCarts}) {
            MadeUpFilm film = MadeUpFilm::varied(3, subject);
            film.size = {640, 360};
            film.frameRate = 30;
            const Tracker tracker = trackerOf(film);
            for (std::size_t thing = 0; thing < film.positionsAt(0).size(); ++thing) {
                const Track track = tracker.followObject(clickOn(film, 25, thing), {}, carryOn);
                QCOMPARE(track.doubt, "");
                QVERIFY(10 * track.marks.size() > 9 * film.frameTimes().size());
                VERIFY_NEAR(missOf(track, film, thing), 0.0, 5);
            }
            QVERIFY(!tracker.followObject({{5, 5}, 25}, {}, carryOn).doubt.isEmpty());
        }
    }

    void theCommandPrintsATableThatGivesE() {
        MadeUpFilm film;
        film.size = {720, 1280};
        film.seconds = 2.4;
        film.quarterTurns = 1;
        const ProgramRun run = runBuilt("impulselab", {"--track", written(film)});
        QCOMPARE(run.errors, "");
        QCOMPARE(run.exitCode, 0);
        const QStringList lines = run.output.split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.value(0), "t,x,y");
        const QStringList cells = lines.value(10).split(',');
        VERIFY_NEAR((Vec2{cells.value(1).toDouble(), cells.value(2).toDouble()}),
                    film.positionsAt(cells.value(0).toDouble()).front(), 4);
        const ProgramRun bounces =
            runBuilt("impulselab-sim",
                     {"bounces", writeFile(folder_.filePath("t.csv"), run.output.toUtf8())});
        VERIFY_NEAR(QJsonDocument::fromJson(bounces.output.toUtf8())["restitution"].toDouble(),
                    film.restitution, 0.01);
    }

    void theCommandSaysWhatIsWrong() {
        MadeUpFilm film;
        film.subject = MadeUpFilm::Subject::NoBall;
        film.seconds = 1;
        const QString path = written(film);
        const std::vector<std::tuple<QStringList, int, QString>> cases{
            {{}, 1, "No bouncing ball was found"},
            {{"--at", "5,5,0.5"}, 1, "No ball could be followed"},
            {{"--at", "5,5"}, 2, "X,Y,SECONDS"},
            {{"--at", "5,900,0"}, 2, "360 by 640"},
            {{"--at", "5,5,9"}, 2, "outside the film"},
            {{"--from", "2", "--to", "1"}, 2, "--to must be later"}};
        for (const auto& [options, exitCode, cause] : cases) {
            const ProgramRun run = runBuilt("impulselab", QStringList{"--track", path} + options);
            VERIFY_CONTAINS(run.errors, cause);
            QCOMPARE(run.exitCode, exitCode);
            QCOMPARE(run.output, "");
        }
    }
};

REGISTER_TEST(TrackingTest)
#include "tracking_test.moc"
