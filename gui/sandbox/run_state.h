#pragma once

#include "gui/sandbox/editor/editor.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace impulselab {

/// Says whether a change would go to the scene's start or only to this run, and offers the ways
/// back to the start. It is always one row: where they do not fit, they go into a menu.
class RunState : public QWidget {
    Q_OBJECT

public:
    explicit RunState(Editor& editor, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    int widthWith(const QWidget& ways) const;
    void refresh();

    Session& session_;
    QLabel* state_;
    QWidget* ways_;
    QToolButton* more_;
};

} // namespace impulselab
