#include "tests/support/browser_driver.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QTcpSocket>
#include <QTemporaryDir>

namespace impulselab::test {
namespace {

QByteArray firefoxPreferences(const QString& downloads) {
    const QJsonObject preferences{{"marionette.port", 0},
                                  {"browser.download.folderList", 2},
                                  {"browser.download.dir", downloads},
                                  {"browser.download.alwaysOpenPanel", false},
                                  {"toolkit.legacyUserProfileCustomizations.stylesheets", true},
                                  {"widget.gtk.overlay-scrollbars.enabled", true},
                                  {"dom.ipc.processPrelaunch.enabled", false},
                                  // Firefox looks up no names, so it reaches none of its own
                                  // services. The rest keep it from trying.
                                  {"network.dns.disabled", true},
                                  {"network.trr.mode", 5},
                                  {"network.proxy.type", 0},
                                  {"network.captive-portal-service.enabled", false},
                                  {"network.connectivity-service.enabled", false},
                                  {"browser.newtabpage.enabled", false},
                                  {"browser.region.network.url", ""},
                                  {"app.normandy.enabled", false},
                                  {"datareporting.policy.dataSubmissionEnabled", false},
                                  {"dom.push.connection.enabled", false},
                                  {"extensions.update.enabled", false},
                                  {"media.gmp-manager.updateEnabled", false}};
    QByteArray lines;
    for (const QString& name : preferences.keys()) {
        const QByteArray pair =
            QJsonDocument(QJsonArray{name, preferences[name]}).toJson(QJsonDocument::Compact);
        lines += "user_pref(" + pair.mid(1).chopped(1) + ");\n";
    }
    return lines;
}

/// Talks to Firefox in its own protocol, Marionette, because Debian has no geckodriver. Each
/// message is its length, a colon, and JSON.
class FirefoxDriver : public BrowserDriver {
public:
    explicit FirefoxDriver(const QString& downloads) {
        writeFile(profile_.filePath("user.js"), firefoxPreferences(downloads));
        // Without its toolbars, the window can be as narrow as a phone.
        QDir(profile_.path()).mkdir("chrome");
        writeFile(profile_.filePath("chrome/userChrome.css"),
                  ":root { min-width: 0 !important; min-height: 0 !important }\n"
                  "#navigator-toolbox { display: none !important }\n");
        process_.setStandardOutputFile(QProcess::nullDevice());
        process_.setStandardErrorFile(QProcess::nullDevice());
        process_.start("firefox-esr",
                       {"--headless", "--marionette", "--no-remote", "--profile", profile_.path()});

        const QString portFile = profile_.filePath("MarionetteActivePort");
        if (!process_.waitForStarted() ||
            !QTest::qWaitFor([&] { return QFileInfo(portFile).size() > 0; }, longestCommandMs)) {
            fail("its start", process_.errorString());
        }
        socket_.setProxy(QNetworkProxy::NoProxy);
        socket_.connectToHost(QHostAddress::LocalHost, readFile(portFile).trimmed().toUShort());
        receive("its greeting");
        call("WebDriver:NewSession", {});
    }

    ~FirefoxDriver() override {
        process_.kill(); // Its other processes end with it, and the profile is not needed again.
        process_.waitForFinished();
    }

    Q_DISABLE_COPY_MOVE(FirefoxDriver)

    QJsonValue send(const DriverCommand& command, const QJsonObject& parameters) override {
        return call(QString("WebDriver:") + command.name, parameters);
    }

    void setViewport(QSize size) override {
        call("WebDriver:SetWindowRect", {{"width", size.width()}, {"height", size.height()}});
    }

private:
    QJsonValue call(const QString& name, const QJsonObject& parameters) {
        const QByteArray message = QJsonDocument(QJsonArray{0, ++messages_, name, parameters})
                                       .toJson(QJsonDocument::Compact);
        socket_.write(QByteArray::number(message.size()) + ':' + message);
        const QJsonDocument reply = receive(name);
        if (!reply[2].isNull()) {
            fail(name, reply[2]["message"].toString());
        }
        return reply[3].toObject().contains("value") ? reply[3]["value"] : reply[3];
    }

    QJsonDocument receive(const QString& what) {
        QByteArray bytes;
        const auto isWhole = [&] {
            bytes += socket_.readAll();
            const qsizetype colon = bytes.indexOf(':');
            return colon > 0 && bytes.size() > colon + bytes.left(colon).toLongLong();
        };
        if (!QTest::qWaitFor(isWhole, longestCommandMs)) {
            fail(what, "there was no answer");
        }
        return QJsonDocument::fromJson(bytes.mid(bytes.indexOf(':') + 1));
    }

    [[noreturn]] void fail(const QString& what, const QString& why) {
        process_.kill();
        qFatal("Firefox failed at %s: %s", qPrintable(what), qPrintable(why));
    }

    QTemporaryDir profile_;
    QProcess process_;
    QTcpSocket socket_;
    int messages_ = 0;
};

} // namespace

std::unique_ptr<BrowserDriver> startFirefox(const QString& downloads) {
    return std::make_unique<FirefoxDriver>(downloads);
}

} // namespace impulselab::test
