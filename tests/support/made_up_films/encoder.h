#pragma once

#include "tests/support/made_up_films/made_up_film.h"

#include <QProcess>

namespace impulselab::test::made_up {

/// Feeds frames to the `ffmpeg` program. It throws std::runtime_error if that fails.
class Encoder {
public:
    Encoder(const MadeUpFilm& film, QString path);

    /// The frame is in YUV 4:2:0, and the time is as the file plays.
    void add(const QByteArray& frame, double time);
    void finish();

private:
    QStringList arguments() const;
    QStringList codecArguments() const;
    void writeRotationFlag() const;
    [[noreturn]] void fail();

    const MadeUpFilm& film_;
    QString path_;
    int ticksPerSecond_;
    QProcess ffmpeg_;
};

} // namespace impulselab::test::made_up
