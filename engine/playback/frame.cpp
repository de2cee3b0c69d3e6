#include "engine/playback/frame.h"

#include "engine/playback/expression_words.h"
#include "engine/playback/quantities.h"

#include <fmt/format.h>

#include <map>

namespace impulselab {

Frame Frame::named(std::string_view name, const std::vector<std::string>& bodyNames) {
    if (name == "ground" || name == "centre") {
        return {noBody, name == "centre"};
    }
    return {findBody(name, bodyNames)};
}

std::string Frame::name(const std::vector<std::string>& bodyNames) const {
    if (body == noBody) {
        return isCentreOfMass ? "centre" : "ground";
    }
    const std::string& own = bodyNames[body];
    return own == "ground" || own == "centre" ? '"' + own + '"' : own;
}

std::string Frame::expressionFor(BodyId of, const std::string& quantity,
                                 const std::vector<std::string>& bodyNames) const {
    // {0} stands before the thing's own quantities, {1} before the frame's, and {2} is its mass.
    static const std::map<std::string_view, std::string> shifted = [] {
        const std::string change = " - {0}momentum_x * {1}vx - {0}momentum_y * {1}vy"
                                   " + {2} * ({1}vx^2 + {1}vy^2) / 2";
        return std::map<std::string_view, std::string>{
            {"x", "{0}x - {1}x"},
            {"y", "{0}y - {1}y"},
            {"vx", "{0}vx - {1}vx"},
            {"vy", "{0}vy - {1}vy"},
            {"speed", "sqrt(({0}vx - {1}vx)^2 + ({0}vy - {1}vy)^2)"},
            {"momentum_x", "{0}momentum_x - {2} * {1}vx"},
            {"momentum_y", "{0}momentum_y - {2} * {1}vy"},
            {"kinetic", "{0}kinetic" + change},
            {"energy", "{0}energy" + change}};
    }();
    if (isGround() || !shifted.contains(quantity)) {
        return of == noBody ? quantity : bodyNames[of] + '.' + quantity;
    }
    const std::string own = of == noBody ? "" : spelt(bodyNames[of]) + '.';
    return fmt::format(fmt::runtime(shifted.at(quantity)), own,
                       isCentreOfMass ? "centre_" : spelt(bodyNames[body]) + '.',
                       of == noBody ? "total_mass" : own + "mass");
}

} // namespace impulselab
