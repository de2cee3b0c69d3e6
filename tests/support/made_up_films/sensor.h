#pragma once

#include "tests/support/made_up_films/chance.h"
#include "tests/support/made_up_films/made_up_film.h"

#include <QImage>

namespace impulselab::test::made_up {

/// Turns pictures into YUV 4:2:0 frames, and adds changes of exposure, flicker and noise.
class Sensor {
public:
    explicit Sensor(const MadeUpFilm& film);

    /// The result lasts until the next call.
    const QByteArray& capture(const QImage& picture, double time);

private:
    const MadeUpFilm& film_;
    Chance chance_;
    Wobble exposureDrift_;
    double adjustmentTime_; ///< When the automatic exposure makes a quick change.
    double adjustment_;
    std::vector<std::int16_t> noise_; ///< In 256ths of a level. Each frame starts at a new place.
    QByteArray frame_;
};

} // namespace impulselab::test::made_up
