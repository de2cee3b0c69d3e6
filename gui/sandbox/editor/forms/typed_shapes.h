#pragma once

#include "engine/scene/scene.h"

#include <QString>
#include <functional>

class QWidget;

/// Shapes as they are typed, or copied from a program.
namespace impulselab {

/// Pairs of numbers. Brackets, commas and the words of a programming language do not matter.
/// Throws SceneError.
std::vector<Vec2> cornersIn(const QString& text);

/// Two shapes at rest with no gravity. Each is a list of corners, "circle x y radius", or
/// "box x y width height [degrees]". Throws SceneError.
Scene sceneOfTwoShapes(const QString& text);

/// Returns at once. The form stays open until its text is two shapes.
void askForShapes(QWidget* window, const std::function<void(const Scene&)>& use);

} // namespace impulselab
