#pragma once

#include "engine/measurement/table.h"
#include "engine/scene/measurement.h"

#include <optional>

/// Tables of heights that were read off a rule, and so have no times.
namespace impulselab {

/// Whether it is plain that the column holds peaks: it stands alone, or beside the numbers of the
/// bounces, or beside the heights that the ball was dropped from.
bool listsPeaks(const Table& table, std::size_t value);

/// Where each row is a drop of its own, the column of heights from which the ball came back to
/// those in `value`.
std::optional<std::size_t> dropsFor(const Table& table, std::size_t value);

/// Whether the column is the "Height 0" of phyphox's bounce experiment. The app calculates that
/// from the next two heights, so it is no evidence, and `peaksIn` leaves it out.
bool isCalculatedDrop(const Table& table, std::size_t value);

/// Down that column, or along the row where the table has just one. Separate drops give their mean
/// drop and their mean rebound. Throws DataError.
std::vector<MeasuredPeak> peaksIn(const Table& table, std::size_t value);

} // namespace impulselab
