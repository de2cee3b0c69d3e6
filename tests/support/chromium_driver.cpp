#include "tests/support/browser_driver.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace impulselab::test {
namespace {

/// Talks to chromedriver over HTTP.
class ChromiumDriver : public BrowserDriver {
public:
    explicit ChromiumDriver(const QString& downloads) {
        network_.setProxy(QNetworkProxy::NoProxy);
        process_.start("chromedriver", {"--port=0"});
        const QRegularExpression started(R"(successfully on port (\d+)\.)");
        QString said;
        while (!said.contains(started)) {
            if (!process_.waitForReadyRead()) {
                qFatal("chromedriver did not start");
            }
            said += process_.readAll();
        }
        address_ = "http://127.0.0.1:" + started.match(said).captured(1) + "/session";

        const QJsonObject options{
            {"binary", QStandardPaths::findExecutable("chromium")},
            {"args", flags()},
            {"prefs", QJsonObject{{"download.default_directory", downloads}}}};
        const QJsonObject wanted{{"alwaysMatch", QJsonObject{{"goog:chromeOptions", options}}}};
        address_ += '/' + request("POST", {}, {{"capabilities", wanted}})["sessionId"].toString();
    }

    ~ChromiumDriver() override {
        request("DELETE", {}, {});
        process_.terminate();
        process_.waitForFinished();
    }

    Q_DISABLE_COPY_MOVE(ChromiumDriver)

    QJsonValue send(const DriverCommand& command, const QJsonObject& parameters) override {
        return request(command.verb,
                       QString(command.path).replace("{id}", parameters["id"].toString()),
                       parameters);
    }

    void setViewport(QSize size) override {
        const QJsonObject screen{{"width", size.width()},
                                 {"height", size.height()},
                                 {"deviceScaleFactor", 1},
                                 {"mobile", true}};
        request("POST", "/goog/cdp/execute",
                {{"cmd", "Emulation.setDeviceMetricsOverride"}, {"params", screen}});
    }

private:
    QJsonArray flags() const {
        QJsonArray all{"--headless",
                       "--disable-gpu",
                       "--disable-quic",
                       "--disable-dev-shm-usage",
                       "--no-first-run",
                       "--disable-background-networking",
                       "--disable-component-update",
                       "--disable-sync",
                       "--user-data-dir=" + profile_.path()};
#ifdef Q_OS_UNIX
        if (geteuid() == 0) { // It refuses to start for root otherwise.
            all.append("--no-sandbox");
        }
#endif
        return all;
    }

    QJsonValue request(const QByteArray& verb, const QString& path, const QJsonObject& body) {
        QNetworkRequest message(QUrl(address_ + path));
        message.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
        const std::unique_ptr<QNetworkReply> reply(network_.sendCustomRequest(
            message, verb, verb == "POST" ? QJsonDocument(body).toJson() : QByteArray()));
        const bool isAnswered =
            QTest::qWaitFor([&] { return reply->isFinished(); }, longestCommandMs);
        const QJsonValue value = QJsonDocument::fromJson(reply->readAll())["value"];
        if (!isAnswered || reply->error() != QNetworkReply::NoError) {
            if (verb != "DELETE") {
                request("DELETE", {}, {});
            }
            process_.kill();
            qFatal("Chromium failed at %s: %s", qPrintable(path),
                   qPrintable(value["message"].toString()));
        }
        return value;
    }

    QTemporaryDir profile_;
    QProcess process_;
    QNetworkAccessManager network_;
    QString address_;
};

} // namespace

std::unique_ptr<BrowserDriver> startChromium(const QString& downloads) {
    return std::make_unique<ChromiumDriver>(downloads);
}

} // namespace impulselab::test
