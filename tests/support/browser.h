#pragma once

#include "tests/support/browser_driver.h"

#include <QImage>
#include <QJsonArray>
#include <QUrl>

namespace impulselab::test {

/// A headless browser, worked by real clicks and keys. Its programs are found on PATH.
/// Elements are named by CSS selectors, and waited for; the test is aborted if one never comes.
class Browser {
public:
    enum class Kind : std::uint8_t { Chromium, Firefox };

    /// The size is that of the page's area. What a page saves goes into `downloads`.
    Browser(QSize size, const QString& downloads, Kind kind = Kind::Chromium);

    void open(const QString& file, int page = 1);
    void openUrl(const QUrl& url);

    /// Selectors and scripts then refer to the frame's page, until another page is opened.
    void enterFrame(const QString& selector);

    void resize(QSize size);
    QImage screenshot();

    void click(const QString& selector);
    void clickAt(const QString& selector, QPointF offsetFromTopLeft);

    /// Two clicks at one place, 150 ms apart.
    void doubleTap(const QString& selector);

    /// The new tab is then the one that is worked. Tabs are counted from 0.
    void openTab();
    void showTab(int index);

    /// "\n" presses Enter.
    void type(const QString& selector, const QString& keys);
    QString text(const QString& selector);

    /// If the expression gives a promise, this waits up to 60 s for its value.
    QJsonValue evaluate(const QString& expression);

private:
    QJsonValue send(const DriverCommand& command, const QJsonObject& parameters = {});
    QJsonObject find(const QString& selector);
    QString idOf(const QString& selector);

    /// Where the element is in the page's area, after it has been scrolled into view.
    QRectF bringIntoView(const QString& selector);
    void tap(QPointF place, int times);
    void waitForFrame();

    std::unique_ptr<BrowserDriver> driver_;
    QSize size_;
    QStringList tabs_;
};

} // namespace impulselab::test

Q_DECLARE_METATYPE(impulselab::test::Browser::Kind)
