#pragma once

#include "engine/trace/events.h"

#include <QString>
#include <string>
#include <vector>

namespace impulselab {

/// An event in a few words, for a row of a list.
struct StepTitle {
    QString action;
    QString outcome;
};

StepTitle titleOfEvent(const Event& event, const std::vector<std::string>& names);

} // namespace impulselab
