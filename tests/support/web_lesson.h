#pragma once

#include "tests/support/browser.h"

#include <QTemporaryDir>

namespace impulselab::test {

/// A lesson that is exported as a web page and opened in a browser. Its scene `ball.json` has a
/// ball of 1 kg, whose centre is 2 m above where it rests on the floor, at y = 0.
class WebLesson : public Browser {
public:
    explicit WebLesson(const QByteArray& pages, Kind kind = Kind::Chromium,
                       QSize size = {1366, 657});

    /// Types over what the box has, and presses Enter.
    void enter(const QString& selector, const QString& words);

    /// Moves the recording's slider to a share of the way, from 0 to 1.
    void seek(double share);

    /// The standing of a question, counted from 0, and its answer after a colon if it has one.
    QString resultOf(int question);

private:
    WebLesson(std::shared_ptr<QTemporaryDir> folder, const QByteArray& pages, Kind kind,
              QSize size);

    std::shared_ptr<QTemporaryDir> folder_;
};

/// A script that gives a promise, which is kept once the page has opened its recording.
inline const QString recordingIsOpen =
    "new Promise(function check(done) { setTimeout(() => "
    "document.querySelector('[aria-busy]') ? check(done) : done(0)); })";

} // namespace impulselab::test
