#include "gui/sandbox/film/dialog/film_dialog.h"
#include "gui/sandbox/film/dialog/marking_view.h"
#include "gui/sandbox/film/dialog/trim_strip.h"
#include "gui/sandbox/sandbox.h"
#include "tests/support/checks.h"
#include "tests/support/layout_faults.h"
#include "tests/support/made_up_films/made_up_film.h"

#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScopeGuard>
#include <QStandardPaths>

using namespace impulselab;
using namespace impulselab::test;

/// A user of the film dialog, who keeps what it hands on.
class FilmUser : public WindowDriver {
public:
    FilmUser() = default;

    explicit FilmUser(const QString& path) {
        auto* dialog =
            new FilmDialog([this](const FilmExperiment& made) { handed = made; }, &window());
        dialog->showFilm(path, examineVideo(path, [](double) {}));
        refocus();
    }

    void drop(const QString& path) {
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&window(), &enter);
        QDropEvent release({300, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(&window(), &release);
        refocus();
    }

    const FilmTracking& tracking() { return find<FilmDialog>().tracking(); }
    MarkingView& view() { return find<MarkingView>(); }
    double time() { return tracking().video()->times().at(view().frame()); }
    std::map<int, Vec2> marks() { return tracking().markings().things.at(0).track.marks; }
    bool canGoOn() { return find<QPushButton>("ok").isEnabled(); }
    QString layoutFaults() { return layoutFaultsIn(find<FilmDialog>()).join('\n'); }
    void fillIn(const QString& field, const QString& text) { type(find<QWidget>(field), text); }

    /// The first number after those words in a label. It is NaN if they are not there.
    double numberAfter(const QString& label, const QString& words) {
        const QRegularExpressionMatch match =
            QRegularExpression(words + R"( ([\d.]+\d))").match(text(label));
        return match.hasMatch() ? match.captured(1).toDouble() : std::nan("");
    }
    double restitution() { return numberAfter("filmResult", "e ="); }

    QPointF onStrip(double time) { return {find<TrimStrip>().pixelOf(time), 20}; }
    void goTo(double time) {
        QTest::mouseClick(&find<TrimStrip>(), Qt::LeftButton, {}, onStrip(time).toPoint());
    }

    void clickOn(Vec2 place) {
        QTest::mouseClick(&view(), Qt::LeftButton, {}, view().pixelOf(place).toPoint());
    }

    void dragAlongRule(const MadeUpFilm& film) {
        click("filmMeasure");
        const std::array<Vec2, 2> ends = film.metreRuleAt(time());
        drag(view(), view().pixelOf(ends[0]), view().pixelOf(ends[1]));
    }

    /// A large step of the keys is 20 pixels on the screen, and a small one is 1.
    void moveByKeys(Vec2 from, Vec2 to) {
        const QPoint way = (view().pixelOf(to) - view().pixelOf(from)).toPoint();
        for (const auto& [pixels, arrow] :
             {std::pair(way.x(), way.x() > 0 ? Qt::Key_Right : Qt::Key_Left),
              std::pair(way.y(), way.y() > 0 ? Qt::Key_Down : Qt::Key_Up)}) {
            key(Qt::CTRL | Qt::SHIFT | arrow, std::abs(pixels) / 20);
            key(Qt::SHIFT | arrow, std::abs(pixels) % 20);
        }
    }

    FilmExperiment handed;
};

namespace {

/// While it lives, programs are looked for only in that folder.
auto withProgramsOnlyIn(const QString& folder) {
    const QByteArray before = qgetenv("PATH");
    qputenv("PATH", folder.toLocal8Bit());
    return qScopeGuard([before] { qputenv("PATH", before); });
}

/// The ids of the processes that this one has started, and that have not ended.
QByteArray childProcesses() {
    QByteArray ids;
    for (const QFileInfo& thread :
         QDir("/proc/self/task").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (QFile list(thread.filePath() + "/children"); list.open(QIODevice::ReadOnly)) {
            ids += list.readAll();
        }
    }
    return ids.trimmed();
}

} // namespace

class FilmDialogTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const MadeUpFilm ball_{.seconds = 2.8, .metreRule = true, .size = {216, 384}};
    const QString ballPath_ = folder_.filePath("ball.mp4");

    /// The time at which the ball meets the floor for the nth time, counted from 1.
    double timeOfBounce(int n) const {
        const double fall = std::sqrt(2 * ball_.dropHeight / MadeUpFilm::gravity);
        const double e = ball_.restitution;
        return ball_.heldFor + fall + 2 * fall * (e - std::pow(e, n)) / (1 - e);
    }

    QString written(const MadeUpFilm& film, const QString& name) {
        film.write(folder_.filePath(name));
        return folder_.filePath(name);
    }

    QString madeByFfmpeg(const QString& name, const QStringList& arguments) {
        const QString path = folder_.filePath(name);
        const bool isMade =
            QProcess::execute("ffmpeg", QStringList{"-v", "error"} + arguments << path) == 0;
        return isMade ? path : QString();
    }

    /// The ball's film, changed by ffmpeg.
    QString remade(const QString& name, const QString& options) {
        return madeByFfmpeg(name, QStringList{"-i", ballPath_, "-preset", "ultrafast"} +
                                      options.split(' '));
    }

private slots:
    void initTestCase() { ball_.write(ballPath_); }

    void fromADroppedFilmToAnExportedChartInFourActions() {
        FilmUser user;
        user.drop(ballPath_);
        VERIFY_NEAR(user.restitution(), ball_.restitution, 0.01);
        VERIFY_CONTAINS(user.text("filmResult"), "±");
        QCOMPARE(user.text("filmDoubt"), "");
        VERIFY_NEAR(user.numberAfter("filmDetails", "falls from"), ball_.dropHeight, 0.04);
        VERIFY_NO_FAULT(user.layoutFaults());
        user.answer("ok");
        QTRY_VERIFY(!user.plotted("firstChart", 0).isEmpty());
        WindowDriver::pick(user.find<QToolButton>("export"), "CSV…");
        user.chooseFile(folder_.filePath("loss.csv"));

        const QList<QByteArray> rows = readFile(folder_.filePath("loss.csv")).trimmed().split('\n');
        QVERIFY(rows.size() > 3);
        for (int n = 1; n <= 3; ++n) {
            QCOMPARE(rows[n].split(',').at(0).toInt(), n);
            VERIFY_NEAR(rows[n].split(',').at(2).toDouble(),
                        100 * (1 - ball_.restitution * ball_.restitution), 2.0);
        }
    }

    void theFilmIsScrubbedAndPlayedByKeys() {
        FilmUser user(ballPath_);
        // It opens at the top of the first rebound.
        VERIFY_NEAR(user.time(), (timeOfBounce(1) + timeOfBounce(2)) / 2, 1 / ball_.frameRate);
        WindowDriver::key(Qt::Key_Home);
        WindowDriver::key(Qt::Key_PageDown, 2);
        WindowDriver::key(Qt::Key_Left, 5);
        QCOMPARE(user.text("filmClock"), "0.500 s");
        WindowDriver::key(Qt::Key_Space);
        QTRY_VERIFY(user.view().frame() > 16);
        WindowDriver::key(Qt::Key_Space);
        QCOMPARE(user.find<QToolButton>("filmPlay").text(), "Play");

        // However far it is zoomed in, the picture keeps the ball in sight.
        const auto widthOnScreen = [&] {
            return user.view().pixelOf({1, 0}).x() - user.view().pixelOf({}).x();
        };
        const double fitted = widthOnScreen();
        WindowDriver::key(Qt::Key_Plus, 4);
        QVERIFY(widthOnScreen() > 4 * fitted);
        user.goTo(1.2);
        QVERIFY(
            user.view().rect().contains(user.view().pixelOf(ball_.positionsAt(1.2)[0]).toPoint()));
        WindowDriver::key(Qt::Key_F);
        VERIFY_NEAR(widthOnScreen(), fitted, 1e-9);
    }

    void aMarkIsMovedRemovedAndAddedByKeys() {
        FilmUser user(ballPath_);
        const std::map<int, Vec2> found = user.marks();
        user.goTo(1.2);
        const int frame = user.view().frame();
        const Vec2 aside = found.at(frame) + Vec2{20, -30};
        WindowDriver::key(Qt::Key_2);
        user.moveByKeys(found.at(frame), aside);
        VERIFY_NEAR(user.marks().at(frame), aside, 1.0);
        QCOMPARE(user.marks().at(frame + 1), found.at(frame + 1));

        WindowDriver::key(Qt::Key_Delete);
        QCOMPARE(user.marks().size(), found.size() - 1);
        VERIFY_NEAR(user.restitution(), ball_.restitution, 0.01);
        WindowDriver::key(Qt::SHIFT | Qt::Key_Up);
        VERIFY_NEAR(user.marks().at(frame), found.at(frame - 1), 2.0);

        WindowDriver::key(Qt::CTRL | Qt::Key_Z, 3);
        QVERIFY(user.marks() == found);
        WindowDriver::key(Qt::CTRL | Qt::Key_Y);
        VERIFY_NEAR(user.marks().at(frame), aside, 1.0);
        WindowDriver::key(Qt::Key_Return);
        VERIFY_NEAR(user.handed.tracks.at(0).marks.at(frame), aside, 1.0);
    }

    void theResultFollowsTheMarksAndOneClickRestoresIt() {
        FilmUser user(ballPath_);
        user.goTo(1.2);
        user.click("filmCorrect");
        const Vec2 mark = user.marks().at(user.view().frame());
        WindowDriver::drag(user.view(), user.view().pixelOf(mark),
                           user.view().pixelOf(mark + Vec2{40, 0}));
        VERIFY_NEAR(user.marks().at(user.view().frame()), (mark + Vec2{40, 0}), 2.0);

        // Only the first bounce is left, and one bounce cannot be checked.
        user.goTo(timeOfBounce(2) - 0.05);
        for (int frame = user.view().frame(); frame < user.tracking().video()->frameCount();
             ++frame) {
            WindowDriver::key(Qt::Key_Delete);
            WindowDriver::key(Qt::Key_Right);
        }
        VERIFY_CONTAINS(user.text("filmDetails"), "one bounce");
        QVERIFY(!user.text("filmDoubt").isEmpty());
        VERIFY_CONTAINS(user.text("filmNextStep"), "Click on the ball");
        VERIFY_NO_FAULT(user.layoutFaults());

        user.click("filmPointOut");
        VERIFY_CONTAINS(user.text("filmPrompt"), "Click once on the ball");
        user.goTo(1.2);
        user.clickOn(ball_.positionsAt(user.time())[0]);
        QCOMPARE(user.text("filmDoubt"), "");
        VERIFY_NEAR(user.restitution(), ball_.restitution, 0.01);
    }

    void ofTwoBallsTheOneThatIsPointedOutByKeysIsMeasured() {
        const MadeUpFilm other{
            .seed = 2, .seconds = 2.4, .restitution = 0.7, .person = false, .size = ball_.size};
        FilmUser user(
            madeByFfmpeg("two.mp4", {"-i", ballPath_, "-i", written(other, "other.mp4"),
                                     "-filter_complex", "hstack", "-preset", "ultrafast"}));
        QVERIFY2(!user.text("filmDoubt").isEmpty(), "two balls bounce, and nothing says so");
        QCOMPARE(user.find<QPushButton>("ok").text(), "Use them anyway");
        user.goTo(1.1);
        const Vec2 second = other.positionsAt(user.time())[0] + Vec2{1.0 * ball_.size.width(), 0};
        WindowDriver::key(Qt::SHIFT | Qt::Key_Up);
        user.moveByKeys(user.marks().at(user.view().frame()), second);
        WindowDriver::key(Qt::Key_Return);
        VERIFY_NEAR(user.restitution(), other.restitution, 0.01);
        user.clickOn(ball_.positionsAt(user.time())[0]);
        VERIFY_NEAR(user.restitution(), ball_.restitution, 0.01);
    }

    void trimmingLeavesBouncesOut() {
        FilmUser user(ballPath_);
        const double end = timeOfBounce(3) - 0.05;
        WindowDriver::drag(user.find<TrimStrip>(), user.onStrip(user.tracking().wholeSpan().to),
                           user.onStrip(end));
        VERIFY_CONTAINS(user.text("filmDetails"), "from 2 bounces");
        VERIFY_NEAR(user.find<QDoubleSpinBox>("filmTo").value(), end, 0.01);
        user.fillIn("filmFrom", "0.2");
        user.goTo(timeOfBounce(2) - 0.05);
        WindowDriver::key(Qt::Key_O);
        const double last = user.time();
        VERIFY_CONTAINS(user.text("filmDetails"), "one bounce");
        VERIFY_NEAR(user.restitution(), ball_.restitution, 0.01);

        const QString doubt = user.text("filmDoubt");
        QVERIFY(!doubt.isEmpty());
        user.answer("ok");
        QCOMPARE(user.handed.part, (VideoPart{0.2, last}));
        QCOMPARE(user.handed.doubt, doubt);
    }

    void aDraggedLengthGivesTheScaleAndG() {
        FilmUser user(ballPath_);
        user.dragAlongRule(ball_);
        QCOMPARE(QApplication::focusWidget(), &user.find<QLineEdit>("filmLength"));
        user.fillIn("filmLength", "100");
        VERIFY_CONTAINS(user.text("filmNextStep"), "with its unit");
        QVERIFY(!user.canGoOn());
        user.fillIn("filmLength", "50 cm");
        VERIFY_NEAR(user.numberAfter("filmDoubt", "comes out as"), MadeUpFilm::gravity / 2, 0.15);
        user.fillIn("filmLength", "100 cm");
        QCOMPARE(user.text("filmDoubt"), "");
        VERIFY_NEAR(user.numberAfter("filmDetails", "comes out as"), MadeUpFilm::gravity, 0.3);

        // The keys draw half of the rule, and the crosshair starts at the ball.
        user.goTo(1.2);
        const auto [foot, top] = ball_.metreRuleAt(user.time());
        user.moveByKeys(user.marks().at(user.view().frame()), foot);
        WindowDriver::key(Qt::Key_Return);
        user.moveByKeys(foot, (foot + top) / 2);
        WindowDriver::key(Qt::Key_Return);
        user.fillIn("filmLength", "0,5m");
        user.fillIn("filmMass", "58");
        user.answer("ok");
        VERIFY_NEAR(user.handed.metresPerPixel / ball_.metresPerPixel(), 1.0, 0.02);
        QCOMPARE(user.handed.masses.at(0), 0.058);
        QCOMPARE(user.handed.doubt, "");
    }

    void aSlowMotionFilmAsksForItsRealRate() {
        const QString slowed = "-vf setpts=4*PTS -r 7.5";
        FilmUser user(remade("slow.mp4", slowed));
        VERIFY_NEAR(user.numberAfter("filmDoubt", "falls from"), 16 * ball_.dropHeight, 0.6);
        VERIFY_CONTAINS(user.text("filmNextStep"), "real frame rate");
        QCOMPARE(user.find<QLineEdit>("filmFrameRate").property("role"), "doubtful");
        user.dragAlongRule(ball_);
        user.fillIn("filmLength", "1 m");
        VERIFY_NEAR(user.numberAfter("filmNextStep", "about"), ball_.frameRate, 1.0);
        VERIFY_NO_FAULT(user.layoutFaults());
        user.fillIn("filmFrameRate", "30");
        QCOMPARE(user.text("filmDoubt"), "");
        user.answer("ok");
        VERIFY_NEAR(user.handed.slowness, 4.0, 0.01);

        user.drop(remade("tagged.mp4", slowed + " -movflags use_metadata_tags -metadata "
                                                "com.android.capture.fps=30"));
        QCOMPARE(user.text("filmFrameRate"), "30");
        VERIFY_NEAR(user.numberAfter("filmDetails", "falls from"), ball_.dropHeight, 0.04);
    }

    void twoCartsNeedTwoClicksAndALength() {
        MadeUpFilm film = MadeUpFilm::varied(1, MadeUpFilm::Subject::TwoCarts);
        film.size = {480, 270};
        film.frameRate = 30;
        film.metreRule = true;
        FilmUser user(written(film, "carts." + film.suffix));
        user.choose("filmSubject", "two carts");
        for (const int cart : {0, 1}) {
            VERIFY_CONTAINS(user.text("filmPrompt"), QString("on cart %1").arg(cart + 1));
            user.clickOn(film.positionsAt(0).at(cart));
        }
        VERIFY_CONTAINS(user.text("filmNextStep"), "Measure a length");
        QVERIFY(!user.canGoOn());
        user.dragAlongRule(film);
        user.fillIn("filmLength", "1 m");
        VERIFY_CONTAINS(user.text("filmDetails"), "taken as equal");
        user.fillIn("filmMass", "500");
        QVERIFY(!user.canGoOn());
        user.fillIn("filmSecondMass", "250 g");
        VERIFY_NO_FAULT(user.layoutFaults());
        user.answer("ok");

        QCOMPARE(user.handed.subject, FilmSubject::TwoCarts);
        QVERIFY((user.handed.masses == std::vector<std::optional<double>>{0.5, 0.25}));
        VERIFY_NEAR(user.handed.metresPerPixel / film.metresPerPixel(), 1.0, 0.03);
        const int frame = user.handed.video->frameCount() * 3 / 4;
        for (const int cart : {0, 1}) {
            VERIFY_NEAR(user.handed.tracks.at(cart).marks.at(frame),
                        film.positionsAt(user.handed.video->times()[frame]).at(cart), 4.0);
        }
    }

    void aPendulumTakesItsScaleFromG() {
        const MadeUpFilm film{.subject = MadeUpFilm::Subject::Pendulum,
                              .seconds = 4,
                              .pendulumAngle = 25,
                              .person = false,
                              .size = {270, 384},
                              .frameRate = 15};
        FilmUser user(written(film, "pendulum.mp4"));
        user.choose("filmSubject", "a pendulum");
        user.goTo(1.2);
        user.clickOn(film.positionsAt(user.time())[0]);
        user.answer("ok");
        VERIFY_NEAR(user.handed.metresPerPixel / film.metresPerPixel(), 1.0, 0.05);
    }

    void aLongFilmIsTrimmedFirst() {
        // The first frame is shown for 150 s, and then the ball is dropped.
        FilmUser user(remade("long.mp4", "-vf setpts=PTS+min(N\\,1)*150/TB -fps_mode vfr -g 30"));
        VERIFY_CONTAINS(user.text("filmResult"), "long film");
        VERIFY_NO_FAULT(user.layoutFaults());
        user.fillIn("filmTo", "152.7");
        VERIFY_NEAR(user.find<QDoubleSpinBox>("filmFrom").value(), 152.7 - Video::mostSeconds, 0.1);
        user.fillIn("filmFrom", "150");
        user.click("ok");
        VERIFY_NEAR(user.restitution(), ball_.restitution, 0.01);
        user.click("filmOtherPart");
        QCOMPARE(user.find<QDoubleSpinBox>("filmFrom").value(), 150.0);
        user.click("ok");
        user.answer("ok");
        VERIFY_NEAR(user.handed.video->times().front(), 150.0, 0.05);
    }

    void cancellingLeavesNoProcess() {
        if (!QFileInfo::exists("/proc/thread-self/children")) {
            QSKIP("this system does not list a process's children");
        }
        // This decoder never ends by itself.
        const QString programs = folder_.filePath("programs");
        QVERIFY(QDir().mkdir(programs));
        QVERIFY(QFile::link(QStandardPaths::findExecutable("ffprobe"), programs + "/ffprobe"));
        QFile::setPermissions(
            writeFile(programs + "/ffmpeg", "#!/bin/sh\n: > \"$0.started\"\nexec /bin/sleep 600\n"),
            QFile::ReadOwner | QFile::ExeOwner);
        FilmUser user;
        const auto restorePath = withProgramsOnlyIn(programs);
        const Impatience impatience;
        user.drop(ballPath_);
        QTRY_VERIFY(QFileInfo::exists(programs + "/ffmpeg.started"));
        QVERIFY(!childProcesses().isEmpty());
        QCOMPARE(user.text("filmWork"), "Reading the film…");
        QVERIFY(!user.canGoOn());
        VERIFY_NO_FAULT(user.layoutFaults());
        user.answer("cancel");
        QTRY_COMPARE(childProcesses(), "");
        QCOMPARE(user.visible<QDialog>({}), nullptr);
    }

    void aFilmThatCannotBeReadGetsAPlainMessage() {
        FilmUser user;
        const auto messageFor = [&](const QString& path) {
            user.drop(path);
            const QString message = user.find<QMessageBox>().text();
            user.answer("cancel");
            return user.visible<QDialog>({}) == nullptr ? message : "a dialog is still open";
        };
        VERIFY_CONTAINS(
            messageFor(writeFile(folder_.filePath("bad.mp4"), readFile(ballPath_).left(900))),
            "may be damaged");
        VERIFY_CONTAINS(messageFor(remade("huge.mp4", "-vf scale=5000:200 -frames:v 2")),
                        "the limit is 4K");
        VERIFY_CONTAINS(messageFor(remade("still.mp4", "-frames:v 1")), "Only one frame");
        const auto restorePath = withProgramsOnlyIn(folder_.path());
        VERIFY_CONTAINS(messageFor(ballPath_), "apt install ffmpeg");
    }

    void aFilmThatIsCutOffGivesItsResultWithAWarning() {
        const QByteArray whole = readFile(remade("whole.mkv", "-c copy"));
        // It has no suffix, so it is known by its first bytes.
        FilmUser user;
        user.drop(writeFile(folder_.filePath("cut"), whole.left(whole.size() * 9 / 10)));
        VERIFY_NEAR(user.restitution(), ball_.restitution, 0.01);
        VERIFY_CONTAINS(user.text("filmDoubt"), "damaged or cut off");
    }

    void aFilmWithNoBallAsksForAClick() {
        FilmUser user(
            written({.subject = MadeUpFilm::Subject::NoBall, .seconds = 1.5, .size = ball_.size},
                    "none.mp4"));
        QCOMPARE(user.text("filmResult"), "No bouncing ball was found");
        VERIFY_CONTAINS(user.text("filmPrompt"), "Click once on the ball");
        QVERIFY(!user.canGoOn());
        VERIFY_NO_FAULT(user.layoutFaults());

        // A click on the bare wall must not give an e.
        user.clickOn({190, 300});
        QVERIFY(std::isnan(user.restitution()));
        VERIFY_CONTAINS(user.text("filmPrompt"), "Click once on the ball");
    }
};

REGISTER_TEST(FilmDialogTest)

#include "film_dialog_test.moc"
