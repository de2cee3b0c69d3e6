#include "video/vision/specks.h"

#include "engine/measurement/scatter.h"

#include <algorithm>
#include <bitset>
#include <optional>

namespace impulselab {
namespace {

/// A pixel is compared with those that lie this far from it.
constexpr int ringRadius = 3;
constexpr float leastStrength = 2.5F;
constexpr float leastNoise = 1; ///< In grey levels.
constexpr std::size_t mostPeaks = 150;

/// Anything larger is found in the halved picture, or is the edge of a person.
constexpr std::size_t mostPixelsInSpeck = 90;
constexpr int longestSpeck = 80;

using ChannelValues = Eigen::Vector3f;

ChannelValues valuesAt(std::span<const Plane> channels, QPoint pixel) {
    ChannelValues values = ChannelValues::Zero();
    for (int i = 0; i < std::ssize(channels); ++i) {
        values[i] = channels[i](pixel.y(), pixel.x());
    }
    return values;
}

QRect areaOf(const Plane& plane) {
    return {0, 0, static_cast<int>(plane.cols()), static_cast<int>(plane.rows())};
}

/// The square of how far each pixel differs from four on its ring.
Plane squaredContrastOf(std::span<const Plane> channels) {
    const Eigen::Index rows = channels[0].rows();
    const Eigen::Index columns = channels[0].cols() - ringRadius - ringRadius;
    Plane squares = Plane::Zero(rows, channels[0].cols());
    for (const Plane& plane : channels) {
        for (Eigen::Index y = 1; y + 1 < rows; ++y) {
            const auto at = [&](Eigen::Index dx, Eigen::Index dy) {
                return plane.row(std::clamp<Eigen::Index>(y + dy, 0, rows - 1))
                    .segment(ringRadius + dx, columns);
            };
            squares.row(y).segment(ringRadius, columns) +=
                (at(0, 0) - 0.25F * (at(-ringRadius, 0) + at(ringRadius, 0) + at(0, -ringRadius) +
                                     at(0, ringRadius)))
                    .square();
        }
    }
    return squares;
}

float noiseIn(const Plane& squares) {
    std::vector<double> some;
    for (Eigen::Index i = 0; i < squares.size(); i += 1 + squares.size() / 499) {
        some.push_back(squares(i));
    }
    return std::max(leastNoise, 1.5F * std::sqrt(static_cast<float>(medianOf(std::move(some)))));
}

struct ContrastPeak {
    QPoint pixel;
    float strength;
    float noise;
};

std::vector<ContrastPeak> peaksIn(const Plane& squares, const Plane& restlessness) {
    const float everywhere = noiseIn(squares);
    constexpr float squaredStrength = leastStrength * leastStrength;
    std::vector<ContrastPeak> peaks;
    Eigen::Array<float, 1, Eigen::Dynamic> excess;
    const Eigen::Index columns = squares.cols() - 2;
    for (int y = 1; y + 1 < squares.rows(); ++y) {
        const auto at = [&](int dx, int dy) {
            return squares.row(y + dy).segment(1 + dx, columns);
        };
        const auto noise = everywhere + 0.5F * restlessness.row(y).segment(1, columns);
        excess = at(0, 0) - (squaredStrength * noise.square())
                                .max(at(-1, -1).max(at(0, -1)).max(at(1, -1)))
                                .max(at(-1, 0).max(at(1, 0)))
                                .max(at(-1, 1).max(at(0, 1)).max(at(1, 1)));
        if (excess.maxCoeff() < 0) {
            continue;
        }
        for (int x = 0; x < columns; ++x) {
            if (excess[x] >= 0) {
                peaks.push_back({{x + 1, y}, std::sqrt(squares(y, x + 1)) / noise[x], noise[x]});
            }
        }
    }
    std::ranges::stable_sort(peaks, std::greater(), &ContrastPeak::strength);
    peaks.resize(std::min(peaks.size(), mostPeaks));
    return peaks;
}

/// The median of a wider ring, so that a shadow on one side does not count.
ChannelValues surroundingsOf(std::span<const Plane> channels, QPoint pixel) {
    constexpr std::array<QPoint, 8> ring{
        {{5, 0}, {4, 4}, {0, 5}, {-4, 4}, {-5, 0}, {-4, -4}, {0, -5}, {4, -4}}};
    const QRect area = areaOf(channels[0]);
    ChannelValues medians = ChannelValues::Zero();
    for (int i = 0; i < std::ssize(channels); ++i) {
        std::array<float, ring.size()> values{};
        std::ranges::transform(ring, values.begin(), [&](QPoint offset) {
            return channels[i](std::clamp(pixel.y() + offset.y(), 0, area.bottom()),
                               std::clamp(pixel.x() + offset.x(), 0, area.right()));
        });
        std::ranges::sort(values);
        medians[i] = (values[3] + values[4]) / 2;
    }
    return medians;
}

struct SpeckPixel {
    QPoint pixel;
    float share; ///< Of the peak's contrast.
};

/// The pixels that are joined to the peak and have half its contrast or more. It is empty if they
/// are too many, or lead up to something stronger.
std::vector<SpeckPixel> pixelsOfSpeck(std::span<const Plane> channels, QPoint peak,
                                      const ChannelValues& base, const ChannelValues& contrast) {
    const ChannelValues toShare = contrast / contrast.squaredNorm();
    const QPoint corner = peak - QPoint(longestSpeck, longestSpeck) / 2;
    const QRect area = areaOf(channels[0]) & QRect(corner, QSize(longestSpeck, longestSpeck));
    std::bitset<std::size_t{longestSpeck} * longestSpeck> seen;
    const auto isNew = [&](QPoint pixel) {
        const int place = (pixel.y() - corner.y()) * longestSpeck + pixel.x() - corner.x();
        return area.contains(pixel) && !seen[place] && seen.set(place)[place];
    };
    std::vector<SpeckPixel> pixels;
    pixels.reserve(mostPixelsInSpeck);
    pixels.push_back({peak, 1});
    isNew(peak);
    for (std::size_t next = 0; next < pixels.size(); ++next) {
        for (const QPoint step : fourSteps) {
            const QPoint pixel = pixels[next].pixel + step;
            const float share = isNew(pixel) ? (valuesAt(channels, pixel) - base).dot(toShare) : 0;
            if (share < 0.5F) {
                continue;
            }
            if (share > 1.5F || pixels.size() == mostPixelsInSpeck) {
                return {};
            }
            pixels.push_back({pixel, share});
        }
    }
    return pixels;
}

std::optional<Speck> speckAt(std::span<const Plane> channels, const ContrastPeak& peak) {
    const ChannelValues base = surroundingsOf(channels, peak.pixel);
    const ChannelValues contrast = valuesAt(channels, peak.pixel) - base;
    if (contrast.norm() < leastStrength * peak.noise) {
        return std::nullopt;
    }
    const std::vector<SpeckPixel> pixels = pixelsOfSpeck(channels, peak.pixel, base, contrast);
    if (pixels.empty()) {
        return std::nullopt;
    }
    double weights = 0;
    Eigen::Vector2d sum = Eigen::Vector2d::Zero();
    Eigen::Matrix2d products = Eigen::Matrix2d::Zero();
    for (const auto& [pixel, share] : pixels) {
        // Pixels at the rim count little, so that the centre moves smoothly as they come and go.
        const double weight = std::min(share - 0.45, 0.3);
        const Eigen::Vector2d place(pixel.x(), pixel.y());
        weights += weight;
        sum += weight * place;
        products += weight * place * place.transpose();
    }
    const Eigen::Vector2d centre = sum / weights;
    const Eigen::Matrix2d spread = products / weights - centre * centre.transpose();
    const double narrowest =
        spread.trace() / 2 - std::hypot((spread(0, 0) - spread(1, 1)) / 2, spread(0, 1));
    // A disc is four standard deviations wide.
    const auto width = static_cast<float>(4 * std::sqrt(narrowest + 1.0 / 12));
    return Speck{peak.pixel, {centre.x(), centre.y()}, width, contrast.norm() / peak.noise};
}

} // namespace

std::vector<Speck> specksIn(std::span<const Plane> channels, const Plane& restlessness) {
    std::vector<Speck> specks;
    for (const ContrastPeak& peak : peaksIn(squaredContrastOf(channels), restlessness)) {
        if (const std::optional<Speck> speck = speckAt(channels, peak)) {
            specks.push_back(*speck);
        }
    }
    return specks;
}

} // namespace impulselab
