#pragma once

#include "gui/workshop/project.h"

#include <functional>

class QWidget;

/// Each returns at once, and shows the commands before any is run for the first time.
namespace impulselab {

using UseProject = std::function<void(const Project&)>;

/// It writes the starter.
void askForNewProject(QWidget* parent, const UseProject& use);
void askForProjectToOpen(QWidget* parent, const UseProject& use);
void askForCommands(QWidget* parent, const Project& project, const UseProject& use);

} // namespace impulselab
