#pragma once

#include <QJsonObject>
#include <QSize>

#include <memory>

namespace impulselab::test {

/// A command of the WebDriver standard, by its name in each of the two protocols.
struct DriverCommand {
    /// What Firefox's Marionette calls it.
    const char* name;

    /// The HTTP request for chromedriver. "{id}" in the path stands for the element.
    const char* verb;
    const char* path;
};

/// Starts a headless browser with an empty profile, and carries commands to it.
class BrowserDriver {
public:
    BrowserDriver() = default;
    virtual ~BrowserDriver() = default;
    Q_DISABLE_COPY_MOVE(BrowserDriver)

    /// The parameter "id" names an element. If the command fails, the test is aborted.
    virtual QJsonValue send(const DriverCommand& command, const QJsonObject& parameters) = 0;

    /// Sets the size of the area in which the current tab shows its page.
    virtual void setViewport(QSize size) = 0;
};

constexpr int longestCommandMs = 90'000;

std::unique_ptr<BrowserDriver> startChromium(const QString& downloads);
std::unique_ptr<BrowserDriver> startFirefox(const QString& downloads);

} // namespace impulselab::test
