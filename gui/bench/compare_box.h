#pragma once

#include "gui/session/comparison.h"

#include <QWidget>

namespace impulselab {

/// Sets up a comparison: a copy with changed settings, or this run pinned.
class CompareBox : public QWidget {
    Q_OBJECT

public:
    CompareBox(Session& session, Comparison& comparison, QWidget* parent = nullptr);
};

} // namespace impulselab
