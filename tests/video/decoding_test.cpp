#include "tests/support/checks.h"
#include "tests/support/made_up_films/made_up_film.h"
#include "video/decoding/video.h"

#include <QTcpServer>

using namespace impulselab;
using namespace impulselab::test;

Q_DECLARE_METATYPE(MadeUpFilm)

class DecodingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static void carryOn(double /*share*/) {}

    static QString refusalOf(const QString& path, VideoPart part = {}) {
        return messageOf<VideoError>([&] { Video::read(path, part, carryOn); });
    }

    static MadeUpFilm shortFilm() {
        MadeUpFilm film;
        film.seconds = 0.6;
        film.size = {180, 320};
        film.ballRadius = 0.06;
        return film;
    }

    /// One of FFmpeg's own test sources, where it does not matter what the film shows.
    QString generated(const QString& name, const QString& source, const QStringList& options = {}) {
        const QString path = folder_.filePath(name);
        QProcess::execute("ffmpeg", QStringList{"-v", "error", "-y", "-f", "lavfi", "-i", source} +
                                        options + QStringList{"-preset", "ultrafast", path});
        return path;
    }

private slots:
    void framesAreUprightAndHaveTheirOwnTimes_data() {
        QTest::addColumn<MadeUpFilm>("film");
        const auto row = [](const char* name, const auto& change) {
            MadeUpFilm film = shortFilm();
            change(film);
            QTest::newRow(name) << film;
        };
        row("on its side", [](MadeUpFilm& film) { film.quarterTurns = 1; });
        row("upside down", [](MadeUpFilm& film) { film.quarterTurns = 2; });
        row("HEVC, on its other side", [](MadeUpFilm& film) {
            film.codec = MadeUpFilm::Codec::Hevc;
            film.suffix = "mov";
            film.quarterTurns = 3;
        });
        row("AVI with no timestamps", [](MadeUpFilm& film) { film.suffix = "avi"; });
        row("WebM at a variable rate", [](MadeUpFilm& film) {
            film.codec = MadeUpFilm::Codec::Vp9;
            film.suffix = "webm";
            film.variableRate = true;
            film.droppedFrames = 0.2;
        });
    }
    void framesAreUprightAndHaveTheirOwnTimes() {
        QFETCH(MadeUpFilm, film);
        const QString path = folder_.filePath("-i \"a\" film: 100%d|é." + film.suffix);
        film.write(folder_.filePath("plain." + film.suffix));
        QFile::remove(path);
        QVERIFY(QFile::rename(folder_.filePath("plain." + film.suffix), path));
        const auto video = Video::read(path, {}, carryOn);
        QCOMPARE(video->warning(), "");
        QCOMPARE(video->facts().size, film.size);
        const std::vector<double> times = film.frameTimes();
        QCOMPARE(video->times().size(), times.size());
        for (std::size_t i = 0; i < times.size(); ++i) {
            VERIFY_NEAR(video->times()[i], times[i], 1e-3);
        }
        const Vec2 ball = film.positionsAt(times.back()).front();
        const QColor seen = video->picture(video->frameCount() - 1)
                                .pixelColor(qRound(ball.x), film.size.height() - qRound(ball.y));
        QVERIFY(std::abs(seen.hue() - film.ballColour.hue()) < 12 && seen.saturation() > 120);
    }

    void aLongFilmIsReadAPartAtATime() {
        const QString path = generated("long.mp4", "testsrc2=s=64x48:r=5:d=200", {"-g", "25"});
        VERIFY_CONTAINS(refusalOf(path), "2 minutes");
        VERIFY_CONTAINS(refusalOf(path, {300, 310}), "ends at 200.0 s");
        const auto part = Video::read(path, {150, 160}, carryOn);
        QCOMPARE(part->frameCount(), 50);
        VERIFY_NEAR(part->times().front(), 150.0, 1e-3);
        const auto overview = Video::readOverview(path, carryOn);
        QCOMPARE(overview->frameCount(), 40);
        VERIFY_NEAR(overview->times().back(), 195.0, 1e-3);
    }

    void aLongFilmThatDoesNotGiveItsLengthIsRefusedToo() {
        const QString path = generated("live.mkv", "testsrc2=s=64x48:r=5:d=200", {"-live", "1"});
        QVERIFY(!examineVideo(path, carryOn).duration);
        VERIFY_CONTAINS(refusalOf(path), "2 minutes");
    }

    void whatIsNotAUsableFilmIsRefusedWithItsCause() {
        const QByteArray whole = readFile(generated("whole.mp4", "testsrc2=s=160x120:d=2"));
        const auto file = [&](const char* name, const QByteArray& bytes) {
            return writeFile(folder_.filePath(name), bytes);
        };
        VERIFY_CONTAINS(refusalOf(file("cut.mp4", whole.left(whole.size() / 2))), "damaged");
        VERIFY_CONTAINS(refusalOf(file("empty.mov", "")), "damaged");
        VERIFY_CONTAINS(refusalOf(folder_.filePath("absent.mp4")), "cannot open");
        VERIFY_CONTAINS(refusalOf(folder_.path()), "folder");
        VERIFY_CONTAINS(refusalOf(generated("sound.mp4", "sine=d=1")), "no moving picture");
        VERIFY_CONTAINS(refusalOf(generated("still.mp4", "testsrc2=s=64x48:r=1:d=1")), "one frame");
        VERIFY_CONTAINS(refusalOf(generated("wide.mp4", "color=s=5120x64:d=0.2")), "5120 × 64");
    }

    void whatCanBeReadOfACutOffFilmComesWithAWarning() {
        for (const char* name : {"front.mp4", "front.mkv", "front.avi"}) {
            const QByteArray whole =
                readFile(generated(name, "testsrc2=s=160x120:d=2", {"-movflags", "faststart"}));
            const auto video = Video::read(
                writeFile(folder_.filePath(name), whole.left(whole.size() * 2 / 3)), {}, carryOn);
            QVERIFY(video->frameCount() > 10 && video->frameCount() < 50);
            VERIFY_CONTAINS(video->warning(), "cut off");
        }
    }

    void aPlaylistInDisguiseReadsNothingElse() {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        generated("private.mp4", "testsrc2=s=64x48:d=1");
        for (const QByteArray& list :
             {QByteArray("ffconcat version 1.0\nfile private.mp4\n"),
              "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:1,\nhttp://"
              "127.0.0.1:" +
                  QByteArray::number(server.serverPort()) + "/a.ts\n#EXT-X-ENDLIST\n"}) {
            VERIFY_CONTAINS(refusalOf(writeFile(folder_.filePath("list.mp4"), list)),
                            "cannot be read as a film");
        }
        QVERIFY(!server.waitForNewConnection(50));
    }

    void withoutFfmpegItSaysHowToGetIt() {
        const QString path = generated("any.mp4", "testsrc2=s=64x48:d=1");
        const QByteArray folders = qgetenv("PATH");
        qputenv("PATH", folder_.path().toUtf8());
        const QString refusal = refusalOf(path);
        qputenv("PATH", folders);
        VERIFY_CONTAINS(refusal, "apt install ffmpeg");
    }
};

REGISTER_TEST(DecodingTest)
#include "decoding_test.moc"
