#pragma once

#include "engine/measurement/restitution.h"

#include <QString>

namespace impulselab {

/// "0.712 ± 0.004 m": the value stops at the digit where the uncertainty does.
QString formatEstimate(const Estimate& estimate, const QString& unit = {});

/// The e that these peaks give, overall and for each bounce. Empty if there are fewer than two.
QString restitutionInWords(std::span<const MeasuredPeak> peaks);

/// Its e, if it has peaks, and its finding.
QString findingsInWords(const Measurement& measurement);

/// Why the results of these may be wrong. Empty if there is no doubt.
QString doubtsInWords(std::span<const Measurement> measurements);

/// Empty if there are none.
QString peaksLeftOutInWords(std::size_t count);

} // namespace impulselab
