#pragma once

#include "tests/support/made_up_films/space.h"

#include <QColor>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <random>

namespace impulselab::test::made_up {

/// Each purpose has random numbers of its own, so that switching one flaw leaves the others alone.
enum class Purpose : std::uint8_t { Flaws, Camera, Motion, Person, Room, Lamps, Sensor, Timing };

/// Random choices that are the same with every standard library.
class Chance {
public:
    Chance(unsigned seed, Purpose purpose)
        : generator_((std::uint_fast32_t{seed} * 8 + static_cast<unsigned>(purpose)) *
                     2654435761U) {}

    double between(double low, double high) {
        return mix(low, high, static_cast<double>(generator_()) / 4294967296.0);
    }
    double within(double size) { return between(-size, size); }
    int below(int count) { return static_cast<int>(between(0, count)); }
    bool happens(double probability) { return between(0, 1) < probability; }

    template <class Value>
    Value oneOf(std::initializer_list<Value> values) {
        return values.begin()[below(static_cast<int>(values.size()))];
    }

    QColor colour(int mostSaturation, int darkest, int brightest) {
        const int hue = below(360);
        const int saturation = below(mostSaturation);
        return QColor::fromHsv(hue, saturation, darkest + below(brightest - darkest)).toRgb();
    }

private:
    std::mt19937 generator_;
};

/// A smooth random function of time, with a root mean square of 1 and frequencies in a given band.
class Wobble {
public:
    Wobble(Chance& chance, double lowest, double highest) {
        for (Wave& wave : waves_) {
            wave = {lowest * std::pow(highest / lowest, chance.between(0, 1)),
                    chance.between(0, fullTurn)};
        }
    }

    double at(double time) const {
        double sum = 0;
        for (const Wave& wave : waves_) {
            sum += std::sin(fullTurn * wave.frequency * time + wave.phase);
        }
        return sum / std::numbers::sqrt2;
    }

private:
    struct Wave {
        double frequency;
        double phase;
    };
    std::array<Wave, 4> waves_{};
};

} // namespace impulselab::test::made_up
