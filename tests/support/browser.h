#pragma once

#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QProcess>
#include <QSize>
#include <QTemporaryDir>

namespace impulselab::test {

/// Headless Chromium, worked by real clicks and keys through chromedriver. Both are found on PATH.
/// Elements are named by CSS selectors, and waited for; the test is aborted if one never comes.
class Browser {
public:
    /// What a page saves goes into `downloads`.
    Browser(QSize size, const QString& downloads);
    ~Browser();
    Q_DISABLE_COPY_MOVE(Browser)

    void open(const QString& file, int page = 1);
    void click(const QString& selector);

    /// Two clicks at one place, 150 ms apart.
    void doubleTap(const QString& selector);

    /// The new tab is then the one that is worked. Tabs are counted from 0.
    void openTab();
    void showTab(int index);

    void type(const QString& selector, const QString& keys);
    QString text(const QString& selector);
    QJsonValue evaluate(const QString& expression);

private:
    QJsonValue send(const QByteArray& verb, const QString& path, const QJsonObject& body = {});
    QString pathOf(const QString& selector);

    QTemporaryDir profile_;
    QProcess driver_;
    QNetworkAccessManager network_;
    QString address_;
    QStringList tabs_;
};

} // namespace impulselab::test
