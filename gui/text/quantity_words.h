#pragma once

#include "engine/playback/playback.h"
#include "engine/scene/property_path.h"

#include <QList>
#include <QString>

/// Quantities and properties in words, so that nobody has to know their names.
namespace impulselab {

struct Worded {
    QString words;
    std::string name;
};

/// "Speed of the bar" for bar.speed. In a formula, each name is put into words.
QString titleOfQuantity(const std::string& expression, const Playback& playback);

/// The same with its unit. Throws std::invalid_argument.
QString axisTitleOf(const std::string& expression, const Playback& playback);

/// Those of the selected body come first; then the whole scene's, and those of some other bodies
/// and joints.
QList<Worded> quantitiesToOffer(const Playback& playback);

/// The plain numbers of the selected body, the world, and some other bodies and joints.
QList<Worded> propertiesToOffer(const Playback& playback);

/// "Mass of the ball" for ball.mass. A path that the scene does not have stays as it is.
QString titleOfProperty(const std::string& path, const Playback& playback);

/// With its unit.
QString textOfValue(const PropertyReading& property);

/// "Warm starting: off" for "world.warmStarting = false". Changes have semicolons between them, and
/// `changed` is the run that has them.
QString titleOfChanges(const QString& changes, const Playback& changed);

} // namespace impulselab
