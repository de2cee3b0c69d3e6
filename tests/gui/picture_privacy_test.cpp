#include "gui/text/picture_files.h"
#include "lessons/sharing/bundle.h"
#include "tests/support/checks.h"

#include <QBuffer>
#include <QRegularExpression>

using namespace impulselab;
using namespace impulselab::test;

/// A photo can say where it was taken. What is handed out must hold only its pixels.
class PicturePrivacyTest : public QObject {
    Q_OBJECT

    static constexpr const char* secret = "GPS 51.4778N";

    /// It is 40 by 20 pixels, and has the secret as a comment.
    static QByteArray pictureAs(const char* format) {
        QImage image(40, 20, QImage::Format_RGB32);
        image.fill(Qt::darkGreen);
        image.setText("Description", secret);
        QBuffer buffer;
        image.save(&buffer, format);
        return buffer.data();
    }

    /// Its Exif block has the secret, and says that the camera was on its side. A phone also puts
    /// data after the end of the picture.
    static QByteArray photo() {
        const QByteArray exif = QByteArray::fromHex("457869660000 4d4d002a00000008 0001"
                                                    "0112 0003 00000001 00060000 00000000") +
                                secret;
        const QByteArray header =
            QByteArray::fromHex("ffe100") + static_cast<char>(exif.size() + 2);
        return pictureAs("jpeg").insert(2, header + exif) + secret;
    }

private slots:
    void nothingButPixelsIsHandedOut() {
        const QTemporaryDir folder;
        QFile::copy(PROJECT_ROOT "/tests/data/lesson-v1/ball.json", folder.filePath("ball.json"));
        writeFile(folder.filePath("a.jpg"), photo());
        writeFile(folder.filePath("b.png"), pictureAs("png"));
        writeFile(folder.filePath("c.jpg"), QByteArray("Some other format, with ") + secret);
        writeFile(folder.filePath("lesson.md"),
                  "---\nversion: 1\ntitle: T\n---\n## A\n![](a.jpg) "
                  "![](b.png) ![](c.jpg)\n```lab\nscene: ball.json\n```\n");
        writeFile(folder.filePath("a.playlist"), R"({"format": "impulselab-playlist", "version": 1,
                                                     "items": [{"file": "lesson.md"}]})");
        const auto rendered = [&](const char* from, const char* to) {
            runBuilt("impulselab", {"--render", folder.filePath(to), folder.filePath(from)});
            return readFile(folder.filePath(to));
        };
        for (const auto& [from, prefix] :
             {std::pair("lesson.md", QString()), {"a.playlist", "1/"}}) {
            const FileSet files = parseBundle(rendered(from, "a.impulselab").toStdString()).files;
            QVERIFY(!files.values().join().contains(secret));
            QCOMPARE(decodePicture(files[prefix + "a.jpg"]).size(), QSize(20, 40));
            QCOMPARE(decodePicture(files[prefix + "b.png"]).pixelColor(3, 3), Qt::darkGreen);
        }
        int pictures = 0;
        const QString page = rendered("lesson.md", "a.html");
        for (const QRegularExpressionMatch& match :
             QRegularExpression("base64,([A-Za-z0-9+/=]+)").globalMatch(page)) {
            QVERIFY(!QByteArray::fromBase64(match.captured(1).toLatin1()).contains(secret));
            ++pictures;
        }
        QVERIFY(pictures >= 2);
    }
};

REGISTER_TEST(PicturePrivacyTest)
#include "picture_privacy_test.moc"
