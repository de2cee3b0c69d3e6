#include "engine/playback/speed_spread.h"

#include <map>

namespace impulselab {

SpeedSpread::SpeedSpread(const WorldState& world, double (*widthFor)(double fastest)) {
    std::map<double, int> masses;
    std::vector<double> speeds;
    double squares = 0;
    for (const Body& body : world.bodies) {
        if (body.isDynamic()) {
            ++masses[body.mass];
            speeds.push_back(length(body.velocity.linear));
            squares += speeds.back() * speeds.back();
            meanEnergy_ += body.mass * speeds.back() * speeds.back() / 2;
        }
    }
    if (squares == 0 || !std::isfinite(squares)) {
        counts_.assign(1, static_cast<int>(speeds.size()));
        return;
    }
    const auto count = static_cast<double>(speeds.size());
    masses_.assign(masses.begin(), masses.end());
    meanEnergy_ /= count;
    // A gas keeps its energy, so bins that follow from that hold still. Hardly any body is faster.
    const double fastest = 3 * std::sqrt(squares / count);
    binWidth_ = widthFor(fastest);
    counts_.resize(static_cast<std::size_t>(std::ceil(fastest / binWidth_)));
    for (const double speed : speeds) {
        const auto bin = static_cast<std::size_t>(speed / binWidth_);
        counts_.resize(std::max(counts_.size(), bin + 1));
        ++counts_[bin];
    }
}

double SpeedSpread::expectedAt(double speed) const {
    double density = 0;
    for (const auto& [mass, count] : masses_) {
        density += count * mass * speed / meanEnergy_ *
                   std::exp(-mass * speed * speed / (2 * meanEnergy_));
    }
    return density * binWidth_;
}

} // namespace impulselab
