#pragma once

#include "engine/dynamics/state/world_state.h"
#include "engine/scene/measurement.h"

#include <functional>
#include <span>
#include <string>

/// The one table of named quantities. CSV columns, charts and lessons all look names up here.
namespace impulselab {

/// A world at one point of a run, which may be inside a step.
struct Moment {
    const WorldState& world;
    std::optional<Phase> phase{};
    std::span<const Measurement> measurements{}; ///< The scene's.
};

struct Quantity {
    std::string name;
    std::string label; ///< In words. %1 stands for its body or its joint.
    std::string_view unit;
    std::function<double(const Moment&)> read;
};

struct WorldQuantity {
    std::string_view name;
    std::string_view label;
    std::string_view unit;
    double (*read)(const Moment&);
};

struct BodyQuantity {
    std::string_view name;
    std::string_view label;
    std::string_view unit;
    double (*read)(const Body&, const WorldState&); ///< The body is one of that world's.
};

struct JointQuantity {
    std::string_view name;
    std::string_view label;
    std::string_view unit;
    double (*read)(const Joint&, const WorldState&);
};

std::span<const WorldQuantity> worldQuantities();
std::span<const JointQuantity> jointQuantities();
std::span<const BodyQuantity> bodyQuantities();

/// The leading part of each table, which `impulselab-sim run` prints.
std::span<const WorldQuantity> worldColumns();
std::span<const BodyQuantity> bodyColumns();

Quantity quantityOf(const WorldQuantity& entry);
Quantity quantityOf(const BodyQuantity& entry, BodyId body, std::string_view bodyName);

/// It is not a number while the world has no such joint. A weld may come in the course of a run.
Quantity quantityOf(const JointQuantity& entry, std::size_t joint);

/// Finds "kinetic", "ball.vy" or "joints[0].tension". Throws std::invalid_argument, with the
/// nearest known name.
Quantity findQuantity(std::string_view name, const std::vector<std::string>& bodyNames);

/// What it is a measurement of; null if the scene has no such thing.
std::optional<Quantity> quantityOf(const Measurement& measurement,
                                   const std::vector<std::string>& bodyNames);

/// The body that a name such as "ball.y" is of; noBody if it is no body's.
BodyId bodyOfQuantity(std::string_view name, const std::vector<std::string>& bodyNames);

/// The name may be in quotation marks. Throws std::invalid_argument, with the nearest known name.
BodyId findBody(std::string_view name, const std::vector<std::string>& bodyNames);

} // namespace impulselab
