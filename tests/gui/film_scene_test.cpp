#include "engine/scene/scene_file.h"
#include "gui/presenter/presenter.h"
#include "gui/sandbox/film/film_scene.h"
#include "gui/sandbox/film/swing.h"
#include "gui/sandbox/sandbox.h"
#include "lessons/sharing/bundle.h"
#include "tests/support/checks.h"
#include "tests/support/made_up_films/made_up_film.h"
#include "tests/support/window_driver.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace impulselab;
using namespace impulselab::test;

/// From a film's tracks to a scene that plays over it. The tracks are the true positions.
class FilmSceneTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    MadeUpFilm ballFilm_;
    FilmExperiment ball_;

    /// The camera shakes and leans, and the ball is the only green thing in the picture.
    static MadeUpFilm smallFilm(MadeUpFilm::Subject subject) {
        MadeUpFilm film;
        film.subject = subject;
        film.size = {320, 240};
        film.seconds = 2.6;
        film.person = false;
        film.lamps = 0;
        film.shake = 0.8;
        film.cameraSway = 0;
        film.roll = 2;
        film.ballColour = {0, 220, 0};
        film.ballRadius = 0.05;
        film.exposureTime = 1e-3;
        return film;
    }

    /// The steadying puts the metre rule back where it is in the first frame.
    FilmExperiment experimentOf(const MadeUpFilm& film, FilmSubject subject, const QString& name) {
        film.write(folder_.filePath(name));
        FilmExperiment experiment{subject, Video::read(folder_.filePath(name), {}, [](double) {})};
        experiment.metresPerPixel = film.metresPerPixel();
        experiment.slowness = film.slowMotion;
        const auto onRule = [&](double time) {
            const auto [from, to] = film.metreRuleAt(time);
            return Similarity{to - from, from};
        };
        for (int frame = 0; frame < experiment.video->frameCount(); ++frame) {
            const double time = experiment.video->times()[frame];
            experiment.steadying.push_back(onRule(0).after(onRule(time).inverse()));
            const std::vector<Vec2> places = film.positionsAt(time);
            experiment.tracks.resize(places.size(),
                                     {.diameter = 2 * film.ballRadius / film.metresPerPixel()});
            for (std::size_t i = 0; i < places.size(); ++i) {
                experiment.tracks[i].marks[frame] = places[i];
            }
        }
        experiment.masses.resize(experiment.tracks.size());
        return experiment;
    }

    static void bringIn(WindowDriver& user, const FilmExperiment& experiment) {
        user.window().sandbox().bringInFilm(experiment);
        QVERIFY(!user.isPaused());
        user.window().session().pause();
        user.refocus();
    }

    static void saveAs(WindowDriver& user, const QString& path) {
        QFileInfo(path).dir().mkpath(".");
        user.pickFromMenus("Save the scene as…");
        user.chooseFile(path);
    }

    QString savedBall(const QString& name) {
        WindowDriver user;
        bringIn(user, ball_);
        saveAs(user, folder_.filePath(name));
        return folder_.filePath(name);
    }

    static QJsonObject filmKeyIn(const QString& path) {
        return QJsonDocument::fromJson(readFile(path))["presentation"]["film"].toObject();
    }

    /// The middle of the real ball in a picture. It is null if the film is not in the picture.
    static std::optional<Vec2> greenIn(const QImage& picture) {
        Vec2 sum;
        int count = 0;
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                const QRgb colour = picture.pixel(x, y);
                if (qGreen(colour) > 2.5 * std::max({qRed(colour), qBlue(colour), 25})) {
                    sum += {x + 0.5, y + 0.5};
                    ++count;
                }
            }
        }
        return count > 20 ? std::optional(sum / count) : std::nullopt;
    }

    /// How far the engine's ball is drawn from the real one, in metres.
    static double missOnCanvas(Canvas& canvas) {
        const QImage picture = canvas.grab().toImage();
        const Vec2 green = greenIn(picture).value_or(Vec2{-1e6, 0}) *
                           (canvas.camera().size.width() / picture.width());
        return length(canvas.camera().toWorld({green.x, green.y}) -
                      canvas.playback().state().poseOf(1).position);
    }

    /// The furthest that any body gets from its mark, at any frame until the measurements end.
    static double worstMissOf(const FilmExperiment& experiment, const FilmScene& made) {
        const SceneFilm& film = made.footage->film();
        const auto first = static_cast<BodyId>(made.scene.bodies.size() - experiment.tracks.size());
        double worst = 0;
        for (World world = makeWorld(made.scene);
             world.state().time < endOfMeasurements(made.scene); world.step()) {
            const double time = world.state().time;
            const int frame = experiment.video->frameNearest(film.timeInFilm(time));
            for (BodyId i = 0; i < std::ssize(experiment.tracks); ++i) {
                const Vec2 mark = experiment.tracks[i].marks.at(frame);
                worst = std::max(worst, length(made.footage->placementAt(time)(mark) -
                                               world.state().poseOf(first + i).position));
            }
        }
        return worst;
    }

    /// The first number after some words.
    static double numberAfter(const QString& text, const QString& words) {
        const QRegularExpression pattern(QRegularExpression::escape(words) + R"(\s*(-?[\d.]*\d))");
        const QRegularExpressionMatch match = pattern.match(QString(text).replace(u'−', '-'));
        return match.hasMatch() ? match.captured(1).toDouble() : qQNaN();
    }

private slots:
    void initTestCase() {
        QDir(folder_.path()).mkpath("class 9/films");
        ballFilm_ = smallFilm(MadeUpFilm::Subject::DroppedBall);
        ballFilm_.heldFor = 0.31;
        ballFilm_.sidewaysSpeed = 0.2;
        ballFilm_.bounceScatter = 0;
        ballFilm_.restitution = 0.75;
        ball_ = experimentOf(ballFilm_, FilmSubject::Ball, "class 9/films/drop.mp4");
    }

    void aBallShowsEAndTheJoulesLostWithNoFurtherAction() {
        WindowDriver user;
        FilmExperiment weighed = ball_;
        weighed.masses = {0.058};
        bringIn(user, weighed);
        VERIFY_NEAR(numberAfter(user.text("dataResult"), "e ="), 0.75, 0.003);
        VERIFY_CONTAINS(user.text("dataResult"), "±");
        QCOMPARE(user.text("dataDoubt"), "");
        user.window().session().seek(60);
        QCoreApplication::processEvents();
        auto& chart = user.find<TimeChart>();
        for (const int line : {0, 1}) { // The engine's losses, and the measured ones.
            const QList<QPointF> losses = chart.plot().points(line);
            QVERIFY(losses.size() >= 3);
            for (int n = 0; n < 3; ++n) {
                const double lost = 0.058 * 9.81 * 1.2 * std::pow(0.75, 2 * n) * (1 - 0.75 * 0.75);
                VERIFY_NEAR(losses[n].y(), lost, 0.02 * lost);
            }
        }
    }

    void theEnginesBallLiesOnTheRealOne() {
        VERIFY_NEAR(worstMissOf(ball_, sceneOfFilm(ball_)), 0.0, 0.015);
        WindowDriver user;
        bringIn(user, ball_);
        for (const int step : {0, 13, 26, 44}) {
            user.window().session().seek(step);
            user.picture();
            VERIFY_NEAR(missOnCanvas(user.canvas()), 0.0, 0.02);
        }
        user.window().sandbox().editor().useMomentAsStart();
        QCOMPARE(user.playback().state().time, 0.0);
        VERIFY_NEAR(missOnCanvas(user.canvas()), 0.0, 0.02);
    }

    void slowMotionIsMeasuredInRealSeconds() {
        // The same frames, taken as a film of a drop 16 times lower that plays at a quarter speed.
        FilmExperiment slow = ball_;
        slow.slowness = 4;
        slow.metresPerPixel /= 16;
        const FilmScene made = sceneOfFilm(slow);
        VERIFY_NEAR(made.scene.world.gravity.y, -9.81, 0.1);
        VERIFY_NEAR(made.scene.world.dt, 1.0 / 120, 1e-6);
        VERIFY_NEAR(made.scene.bodies[1].velocity.x, 0.2 / 4, 0.003);
        VERIFY_NEAR(worstMissOf(slow, made), 0.0, 0.015 / 16);
    }

    void oneSwitchHidesTheFilmAndOtherScenesLackIt() {
        WindowDriver user;
        bringIn(user, ball_);
        auto& overlays = user.find<QToolButton>("overlays");
        QVERIFY(greenIn(user.picture()));
        WindowDriver::pick(overlays, "The film");
        QVERIFY(!greenIn(user.picture()));
        QCOMPARE(user.canvas().labels().value(0).text, "measured");
        WindowDriver::pick(overlays, "The film");
        QVERIFY(greenIn(user.picture()));
        user.window().openScene(Draft::newScene());
        QVERIFY(!greenIn(user.picture()));
        QVERIFY(!overlays.menu()->actions().front()->isVisible());
    }

    void theFilmIsInThePresenterAndInFigures() {
        WindowDriver user;
        FilmExperiment doubtful = ball_;
        doubtful.doubt = "The marks jump about.";
        bringIn(user, doubtful);
        user.pickFromMenus("Figure as PNG…");
        user.chooseFile(folder_.filePath("figure.png"));
        QVERIFY(greenIn(QImage(folder_.filePath("figure.png"))));

        user.pickFromMenus("Present this");
        auto& presenter = user.find<Presenter>();
        Canvas& canvas = *presenter.findChild<Canvas*>();
        presenter.session().seek(26);
        VERIFY_NEAR(missOnCanvas(canvas), 0.0, 0.02);
        WindowDriver::key(Qt::Key_V);
        QVERIFY(!greenIn(canvas.grab().toImage()));
        // The clicker plays it until the measurements end, and then the doubt comes before e.
        presenter.session().seek(62);
        WindowDriver::key(Qt::Key_PageDown);
        QTRY_VERIFY(user.text("caption").contains(doubtful.doubt));
        VERIFY_NEAR(canvas.playback().state().time, ballFilm_.seconds - ballFilm_.heldFor, 0.1);

        const QString scene = savedBall("render.json");
        const QString picture = folder_.filePath("render.png");
        QCOMPARE(runBuilt("impulselab", {"--render", picture, "--step", "26", scene}).exitCode, 0);
        QVERIFY(greenIn(QImage(picture)));
    }

    void theSavedPathIsRelativeAfterEveryMoveAndUndo() {
        WindowDriver user;
        FilmExperiment doubtful = ball_;
        doubtful.doubt = "The marks jump about.";
        bringIn(user, doubtful);
        const QString first = folder_.filePath("class 9/a.json");
        saveAs(user, first);
        QCOMPARE(filmKeyIn(first)["path"], "films/drop.mp4");
        QVERIFY(!readFile(first).contains(folder_.path().toUtf8()));

        WindowDriver::pick(user.find<QToolButton>("measurements"), "Remove the film");
        QVERIFY(!greenIn(user.picture()));
        const QString second = folder_.filePath("other/b.json");
        saveAs(user, second);
        QVERIFY(filmKeyIn(second).isEmpty());
        user.press(Qt::Key_Z, 1, Qt::ControlModifier);
        user.pickFromMenus("Save the scene");
        QCOMPARE(filmKeyIn(second)["path"], "../class 9/films/drop.mp4");

        const Impatience impatience;
        user.window().loadFile(second);
        QVERIFY(!user.canvas().footage()); // The window did not wait for the film.
        VERIFY_CONTAINS(user.text("dataDoubt"), doubtful.doubt);
        VERIFY_NEAR(numberAfter(user.text("dataResult"), "e ="), 0.75, 0.003);
        QTRY_VERIFY_WITH_TIMEOUT(user.canvas().footage(), 30'000);
        user.window().session().seek(26);
        user.picture();
        VERIFY_NEAR(missOnCanvas(user.canvas()), 0.0, 0.02);
    }

    void workThatWasNeverSavedIsRecoveredWithItsFilm() {
        const QTemporaryDir before;
        const QTemporaryDir after;
        {
            WindowDriver user(before.path());
            bringIn(user, ball_);
            user.window().sandbox().editor().document().updateRecoveryCopy();
            const QFileInfo copy =
                QDir(before.filePath("recovery")).entryInfoList({"*.json"}).at(0);
            QDir(after.path()).mkpath("recovery");
            QVERIFY(QFile::copy(copy.filePath(), after.filePath("recovery/" + copy.fileName())));
        }
        WindowDriver user(after.path());
        user.answer("recover");
        saveAs(user, folder_.filePath("recovered.json"));
        QCOMPARE(filmKeyIn(folder_.filePath("recovered.json"))["path"], "class 9/films/drop.mp4");
    }

    void aFilmThatCannotBeUsedCostsOnlyThePicture() {
        const QJsonObject saved =
            QJsonDocument::fromJson(readFile(savedBall("good.json"))).object();
        WindowDriver user;
        const auto openWith = [&](const QString& key, const QJsonValue& value) {
            QJsonObject scene = saved;
            QJsonObject shown = scene["presentation"].toObject();
            QJsonObject film = shown["film"].toObject();
            film[key] = value;
            shown["film"] = film;
            scene["presentation"] = shown;
            const QString path =
                folder_.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json");
            return user.open(writeFile(path, QJsonDocument(scene).toJson()));
        };
        const std::initializer_list<std::tuple<QString, QJsonValue, QString>> cases{
            {"path", "gone.mp4", "“gone.mp4” was not found"},
            {"path", "class 9", "is not the film that was measured"},
            {"fingerprint", "0123", "is not the film that was measured"}, // A guess at a name.
            {"fingerprint", "", "film.fingerprint"},
            {"path", ball_.video->path(), "film.path"},
            {"metresPerPixel", 0, "film.metresPerPixel"},
            {"to", 0, "film.to"},
            {"steadying", QJsonArray{1, 2}, "five numbers"}};
        for (const auto& [key, value, notice] : cases) {
            QVERIFY(openWith(key, value));
            VERIFY_CONTAINS(user.text("notice"), notice);
            QVERIFY(!user.canvas().footage());
            VERIFY_NEAR(numberAfter(user.text("dataResult"), "e ="), 0.75, 0.003);
            user.picture();
            QCOMPARE(user.canvas().labels().value(0).text, "measured");
        }
        {
            const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
            qputenv("PATH", folder_.path().toUtf8());
            QVERIFY(openWith("slowness", 1));
            VERIFY_CONTAINS(user.text("notice"), "FFmpeg");
        }
        QVERIFY(QFile::copy(ball_.video->path(), folder_.filePath("moved.mp4")));
        QVERIFY(openWith("path", "another computer/moved.mp4"));
        QVERIFY(greenIn(user.picture()));
    }

    void whatIsHandedOutHasNoFramesAndNoFolders() {
        savedBall("handed.json");
        writeFile(folder_.filePath("lesson.md"),
                  "---\nversion: 1\ntitle: T\n---\n## A\nText.\n```lab\nscene: handed.json\n```\n");
        writeFile(folder_.filePath("a.playlist"), R"({"format": "impulselab-playlist", "version": 1,
            "items": [{"file": "lesson.md"}, {"file": "handed.json"}]})");
        const auto rendered = [&](const char* from, const char* to) {
            runBuilt("impulselab", {"--render", folder_.filePath(to), folder_.filePath(from)});
            return readFile(folder_.filePath(to));
        };
        const FileSet files =
            parseBundle(rendered("a.playlist", "a.impulselab").toStdString()).files;
        QVERIFY(!files.values().join().contains("class 9"));
        for (const char* name : {"1/handed.json", "2/handed.json"}) {
            QCOMPARE(parseScene(files[name].toStdString(), name).measurements.size(), 2);
        }
        const QString page = rendered("lesson.md", "a.html");
        QVERIFY(!page.contains("class 9"));
        for (const QRegularExpressionMatch& match :
             QRegularExpression("base64,([A-Za-z0-9+/=]+)").globalMatch(page)) {
            QVERIFY(
                !greenIn(QImage::fromData(QByteArray::fromBase64(match.captured(1).toLatin1()))));
        }
        QVERIFY(!rendered("lesson.md", "a.pdf").contains("/Width 320"));
    }

    void aPendulumGivesItsLengthAndPeriod() {
        MadeUpFilm film = smallFilm(MadeUpFilm::Subject::Pendulum);
        film.seconds = 4;
        film.pendulumAngle = 30;
        const FilmExperiment experiment = experimentOf(film, FilmSubject::Pendulum, "swing.mp4");
        const TrackReadings readings =
            readingsOf(experiment.tracks[0], *experiment.video, experiment.steadying);
        VERIFY_NEAR(pendulumScaleFromGravity(readings, 1).value_or(0) / film.metresPerPixel(), 1.0,
                    0.01);
        VERIFY_NEAR(worstMissOf(experiment, sceneOfFilm(experiment)), 0.0, 0.01);

        WindowDriver user;
        bringIn(user, experiment);
        const QString result = user.text("dataResult");
        // A swing of 29°, as it has on average, takes 1.016 times as long as a very small one.
        VERIFY_NEAR(numberAfter(result, "period is"),
                    1.016 * 2 * std::numbers::pi * std::sqrt(0.8 / 9.81), 0.005);
        VERIFY_NEAR(numberAfter(result, "length is"), 0.8, 0.01);
        VERIFY_NEAR(numberAfter(result, "swing is"), 30.0, 0.5);
        VERIFY_NEAR(numberAfter(result, "g ="), 9.81, 0.1);
    }

    void aCartGivesItsAccelerationAlongALevelOrASlopingTrack() {
        for (const double roll : {2, 12}) {
            MadeUpFilm film = smallFilm(MadeUpFilm::Subject::Cart);
            film.seconds = 1.8;
            film.roll = roll;
            film.startX = -0.5;
            film.cartAcceleration = 0.5;
            const FilmExperiment experiment = experimentOf(film, FilmSubject::Cart, "cart.mp4");
            const FilmScene made = sceneOfFilm(experiment);
            VERIFY_NEAR(worstMissOf(experiment, made), 0.0, 0.01);
            const QString finding = QString::fromStdString(made.scene.measurements[0].finding);
            VERIFY_NEAR(numberAfter(finding, "accelerates at"), 0.5, 0.015);
            VERIFY_NEAR(numberAfter(finding, "starts at"),
                        0.25 + 0.5 * (made.footage->film().start - film.heldFor), 0.015);
            VERIFY_NEAR(std::abs(made.scene.bodies[0].angleDegrees), roll > 4 ? roll : 0, 1.0);
        }
    }

    void twoCartsGiveTheMomentumBeforeAndAfter() {
        MadeUpFilm film = smallFilm(MadeUpFilm::Subject::TwoCarts);
        film.seconds = 1.9;
        film.carts[0].velocity = 0.6;
        film.carts[1].velocity = -0.1;
        film.carts[1].mass = 1;
        FilmExperiment experiment = experimentOf(film, FilmSubject::TwoCarts, "carts.mp4");
        const FilmScene unweighed = sceneOfFilm(experiment);
        VERIFY_NEAR(numberAfter(QString::fromStdString(unweighed.scene.measurements[0].finding),
                                "cart 2 has"),
                    2.0, 0.06);

        experiment.masses = {0.5, 1};
        VERIFY_NEAR(worstMissOf(experiment, sceneOfFilm(experiment)), 0.0, 0.01);
        WindowDriver user;
        bringIn(user, experiment);
        const QString result = user.text("dataResult");
        const QString total = result.mid(result.indexOf("Total"));
        QCOMPARE(user.text("dataDoubt"), "");
        VERIFY_NEAR(numberAfter(result, "Cart 1:"), 0.6, 0.01);
        VERIFY_NEAR(numberAfter(total, "momentum:"), 0.2, 0.01);
        VERIFY_NEAR(numberAfter(total, "before, and"), 0.2, 0.01);
        VERIFY_NEAR(numberAfter(result, "e ="), 0.8, 0.02);
        user.window().session().seek(45);
        // The centre of mass moves at 0.2 / 1.5 m/s, and they part at 0.8 × 0.7 m/s.
        VERIFY_NEAR(user.playback().state().velocityOf(1).linear.x, 0.2 / 1.5 + 0.56 / 3, 0.01);

        for (int frame = 40; frame < 55; ++frame) {
            experiment.tracks[1].marks.at(frame).y -= 8;
        }
        VERIFY_CONTAINS(QString::fromStdString(sceneOfFilm(experiment).scene.measurements[0].doubt),
                        "straight line");
    }

    void marksThatShowSomethingElseAreKept() {
        FilmExperiment mistaken = ball_;
        mistaken.subject = FilmSubject::Pendulum;
        WindowDriver user;
        bringIn(user, mistaken);
        VERIFY_CONTAINS(user.text("dataResult"), "No swing was found");
        QCOMPARE(user.playback().scene().measurements[0].readings.points().size(),
                 ball_.tracks[0].marks.size());
        QVERIFY(greenIn(user.picture()));
    }
};

REGISTER_TEST(FilmSceneTest)
#include "film_scene_test.moc"
