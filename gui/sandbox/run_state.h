#pragma once

#include "gui/sandbox/editor/editor.h"

#include <QWidget>

namespace impulselab {

/// Says whether a change would go to the scene's start or only to this run, and offers the ways
/// back to the start.
class RunState : public QWidget {
    Q_OBJECT

public:
    explicit RunState(Editor& editor, QWidget* parent = nullptr);
};

} // namespace impulselab
