#pragma once

#include "gui/sandbox/editor/editor.h"
#include "gui/session/comparison.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace impulselab {

/// The sandbox's side panel: which state is being changed, the tools, and the demo's own words and
/// sliders.
class SandboxPanel : public QWidget {
    Q_OBJECT

public:
    SandboxPanel(Editor& editor, QWidget* tools, Comparison& comparison, QWidget* parent = nullptr);

private:
    QWidget* newBanner();
    void connectWords();
    void showState();
    void showWords();

    Editor& editor_;
    QLabel* state_;
    QLabel* explanation_;
    QWidget* ways_ = nullptr;
    QWidget* banner_;
    QLineEdit* title_;
    QPlainTextEdit* notes_;
};

} // namespace impulselab
