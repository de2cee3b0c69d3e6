#include "tests/support/browser.h"

namespace impulselab::test {

Browser::Browser(QSize size, const QString& downloads, Kind kind)
    : driver_(kind == Kind::Firefox ? startFirefox(downloads) : startChromium(downloads)),
      size_(size) {
    send({"SetTimeouts", "POST", "/timeouts"}, {{"implicit", 20'000}, {"script", 60'000}});
    driver_->setViewport(size);
}

QJsonValue Browser::send(const DriverCommand& command, const QJsonObject& parameters) {
    return driver_->send(command, parameters);
}

QJsonObject Browser::find(const QString& selector) {
    return send({"FindElement", "POST", "/element"},
                {{"using", "css selector"}, {"value", selector}})
        .toObject();
}

QString Browser::idOf(const QString& selector) {
    return find(selector).constBegin()->toString();
}

void Browser::waitForFrame() {
    evaluate("new Promise(done => requestAnimationFrame(() => done(0)))");
}

void Browser::open(const QString& file, int page) {
    QUrl url = QUrl::fromLocalFile(file);
    url.setFragment(QString::number(page));
    openUrl(url);
}

void Browser::openUrl(const QUrl& url) {
    // An address that differed only in its fragment would not load the page again.
    for (const QString& address : {QString("about:blank"), url.toString(QUrl::FullyEncoded)}) {
        send({"Navigate", "POST", "/url"}, {{"url", address}});
    }
    waitForFrame(); // A lesson begins in its first frame.
}

void Browser::enterFrame(const QString& selector) {
    bringIntoView(selector); // A browser does not draw a frame that is out of sight.

    // The standard calls the parameter "id", and Marionette calls it "element".
    const QJsonObject frame = find(selector);
    send({"SwitchToFrame", "POST", "/frame"},
         {{"id", frame}, {"element", frame.constBegin()->toString()}});
    waitForFrame();
}

void Browser::resize(QSize size) {
    size_ = size;
    driver_->setViewport(size);
    waitForFrame();
}

QImage Browser::screenshot() {
    const QJsonValue png = send({"TakeScreenshot", "GET", "/screenshot"}, {{"full", false}});
    return QImage::fromData(QByteArray::fromBase64(png.toString().toLatin1()));
}

void Browser::click(const QString& selector) {
    send({"ElementClick", "POST", "/element/{id}/click"}, {{"id", idOf(selector)}});
    evaluate("new Promise(done => setTimeout(done, 50))"); // A turn of the page follows the click.
}

QRectF Browser::bringIntoView(const QString& selector) {
    const QJsonValue area =
        send({"ExecuteScript", "POST", "/execute/sync"},
             {{"script", "arguments[0].scrollIntoView({block: 'nearest', behavior: 'instant'});"
                         "return arguments[0].getBoundingClientRect().toJSON()"},
              {"args", QJsonArray{find(selector)}}});
    return {area["x"].toDouble(), area["y"].toDouble(), area["width"].toDouble(),
            area["height"].toDouble()};
}

void Browser::tap(QPointF place, int times) {
    QJsonArray actions{
        QJsonObject{{"type", "pointerMove"}, {"x", qRound(place.x())}, {"y", qRound(place.y())}}};
    for (int time = 0; time < times; ++time) {
        actions.append(QJsonObject{{"type", "pointerDown"}, {"button", 0}});
        actions.append(QJsonObject{{"type", "pointerUp"}, {"button", 0}});
        actions.append(QJsonObject{{"type", "pause"}, {"duration", 150}});
    }
    const QJsonObject finger{{"type", "pointer"}, {"id", "finger"}, {"actions", actions}};
    send({"PerformActions", "POST", "/actions"}, {{"actions", QJsonArray{finger}}});
}

void Browser::clickAt(const QString& selector, QPointF offsetFromTopLeft) {
    tap(bringIntoView(selector).topLeft() + offsetFromTopLeft, 1);
}

void Browser::doubleTap(const QString& selector) {
    tap(bringIntoView(selector).center(), 2);
}

void Browser::openTab() {
    if (tabs_.isEmpty()) {
        tabs_.append(send({"GetWindowHandle", "GET", "/window"}).toString());
    }
    tabs_.append(
        send({"NewWindow", "POST", "/window/new"}, {{"type", "tab"}})["handle"].toString());
    showTab(static_cast<int>(tabs_.size()) - 1);
}

void Browser::showTab(int index) {
    send({"SwitchToWindow", "POST", "/window"}, {{"handle", tabs_.at(index)}});
    driver_->setViewport(size_);
}

void Browser::type(const QString& selector, const QString& keys) {
    constexpr QChar enterKey(0xe007);
    send({"ElementSendKeys", "POST", "/element/{id}/value"},
         {{"id", idOf(selector)}, {"text", QString(keys).replace('\n', enterKey)}});
}

QString Browser::text(const QString& selector) {
    return send({"GetElementText", "GET", "/element/{id}/text"}, {{"id", idOf(selector)}})
        .toString()
        .simplified();
}

QJsonValue Browser::evaluate(const QString& expression) {
    // Marionette runs a script outside the page, where the page's own constants cannot be seen, but
    // the page's content security policy forbids eval. So a script element runs the expression.
    const QString script = "const script = document.createElement('script');"
                           "script.textContent = arguments[0];"
                           "document.head.append(script);"
                           "script.remove();"
                           "const outcome = window.testOutcome;"
                           "delete window.testOutcome;"
                           "return outcome || Promise.reject(Error('cannot run ' + arguments[0]))";
    const QString inPage = "window.testOutcome = (async () => (" + expression + "\n))()";
    return send({"ExecuteScript", "POST", "/execute/sync"},
                {{"script", script}, {"args", QJsonArray{inPage}}});
}

} // namespace impulselab::test
