#pragma once

#include "engine/measurement/conversion.h"
#include "engine/measurement/table.h"
#include "engine/playback/playback.h"

#include <QCoreApplication>

namespace impulselab {

/// Two columns of a table, read: a recording over time, or else a list of peaks.
struct Recorded {
    std::vector<Vec2> readings{};
    std::optional<Bounces> bounces{};
    std::vector<MeasuredPeak> peaks{};

    /// Throws DataError.
    static Recorded in(const Table& table, std::optional<std::size_t> time, std::size_t value);
};

/// A unit to choose. One with no size is still to be chosen.
struct UnitChoice {
    QString title;
    double size = 0;
};

/// The units that a column could be in, the likeliest among them, and why.
struct UnitOffer {
    Q_DECLARE_TR_FUNCTIONS(UnitOffer)

public:
    QList<UnitChoice> units{};
    int likeliest = 0;
    QString reason{}; ///< Empty if the table itself says so.

    static UnitOffer forTime(const Column& column);
    static UnitOffer forValue(const Column& column, std::string_view base, const Recorded& recorded,
                              double secondsPerUnit);
};

/// The quantity of the selected body that a column most likely holds; empty if there is none.
std::string quantityLike(const Column& column, const Recorded& recorded, const Playback& playback);

/// The height that the body's centre has when it meets what is below it; 0 if there is nothing.
double bouncingHeightOf(const Playback& playback, const std::string& quantity);

/// In kilograms, from a mass that was typed in grams. Nothing was typed if it is null. Throws
/// DataError.
std::optional<double> massTypedInGrams(const QString& text);

inline constexpr const char* heightOfNewBall = "ball.y";

/// A ball that bounces with its centre at 0, dropped from where the measured one starts.
Scene sceneOfDrop(const Measurement& measurement);

} // namespace impulselab
