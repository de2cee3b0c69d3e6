#include "tests/support/browser.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace impulselab::test {

Browser::Browser(QSize size, const QString& downloads) {
    network_.setProxy(QNetworkProxy::NoProxy);
    driver_.start("chromedriver", {"--port=0"});
    const QRegularExpression started(R"(successfully on port (\d+)\.)");
    QString said;
    while (!said.contains(started)) {
        if (!driver_.waitForReadyRead()) {
            qFatal("chromedriver did not start");
        }
        said += driver_.readAll();
    }
    address_ = "http://127.0.0.1:" + started.match(said).captured(1) + "/session";

    QJsonArray flags{"--headless",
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
        flags.append("--no-sandbox");
    }
#endif
    const QJsonObject screen{{"width", size.width()}, {"height", size.height()}, {"touch", false}};
    const QJsonObject options{{"binary", QStandardPaths::findExecutable("chromium")},
                              {"args", flags},
                              {"mobileEmulation", QJsonObject{{"deviceMetrics", screen}}},
                              {"prefs", QJsonObject{{"download.default_directory", downloads}}}};
    const QJsonObject wanted{{"goog:chromeOptions", options},
                             {"timeouts", QJsonObject{{"implicit", 20'000}}}};
    address_ += '/' + send("POST", {},
                           {{"capabilities", QJsonObject{{"alwaysMatch", wanted}}}})["sessionId"]
                          .toString();
}

Browser::~Browser() {
    send("DELETE", {});
    driver_.terminate();
    driver_.waitForFinished();
}

QJsonValue Browser::send(const QByteArray& verb, const QString& path, const QJsonObject& body) {
    QNetworkRequest request(QUrl(address_ + path));
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    const std::unique_ptr<QNetworkReply> reply(network_.sendCustomRequest(
        request, verb, verb == "POST" ? QJsonDocument(body).toJson() : QByteArray()));
    const bool isAnswered = QTest::qWaitFor([&] { return reply->isFinished(); }, 90'000);
    const QJsonValue value = QJsonDocument::fromJson(reply->readAll())["value"];
    if (!isAnswered || reply->error() != QNetworkReply::NoError) {
        if (verb != "DELETE") {
            send("DELETE", {});
        }
        driver_.kill();
        qFatal("the browser failed at %s: %s", qPrintable(path),
               qPrintable(value["message"].toString()));
    }
    return value;
}

QString Browser::pathOf(const QString& selector) {
    const QJsonObject found =
        send("POST", "/element", {{"using", "css selector"}, {"value", selector}}).toObject();
    return "/element/" + found.constBegin()->toString();
}

void Browser::open(const QString& file, int page) {
    send("POST", "/url", {{"url", "about:blank"}});
    send("POST", "/url",
         {{"url", QUrl::fromLocalFile(file).toString() + '#' + QString::number(page)}});
    evaluate(
        "new Promise(requestAnimationFrame).then(() => 0)"); // The page begins in its first frame.
}

void Browser::click(const QString& selector) {
    send("POST", pathOf(selector) + "/click");
    evaluate("new Promise(done => setTimeout(done, 50))"); // A turn of the page follows the click.
}

void Browser::doubleTap(const QString& selector) {
    const QJsonValue area = send("GET", pathOf(selector) + "/rect");
    const QJsonObject down{{"type", "pointerDown"}, {"button", 0}};
    const QJsonObject up{{"type", "pointerUp"}, {"button", 0}};
    const QJsonObject pause{{"type", "pause"}, {"duration", 150}};
    const QJsonObject move{{"type", "pointerMove"},
                           {"x", qRound(area["x"].toDouble() + area["width"].toDouble() / 2)},
                           {"y", qRound(area["y"].toDouble() + area["height"].toDouble() / 2)}};
    const QJsonObject finger{{"type", "pointer"},
                             {"id", "finger"},
                             {"actions", QJsonArray{move, down, up, pause, down, up, pause}}};
    send("POST", "/actions", {{"actions", QJsonArray{finger}}});
}

void Browser::openTab() {
    if (tabs_.isEmpty()) {
        tabs_.append(send("GET", "/window").toString());
    }
    tabs_.append(send("POST", "/window/new", {{"type", "tab"}})["handle"].toString());
    showTab(static_cast<int>(tabs_.size()) - 1);
}

void Browser::showTab(int index) {
    send("POST", "/window", {{"handle", tabs_.at(index)}});
}

void Browser::type(const QString& selector, const QString& keys) {
    send("POST", pathOf(selector) + "/value", {{"text", keys}});
}

QString Browser::text(const QString& selector) {
    return send("GET", pathOf(selector) + "/text").toString().simplified();
}

QJsonValue Browser::evaluate(const QString& expression) {
    return send("POST", "/execute/sync",
                {{"script", "return " + expression}, {"args", QJsonArray()}});
}

} // namespace impulselab::test
