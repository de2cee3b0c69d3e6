#pragma once

#include "gui/session/cursor_panel.h"

#include <QDeadlineTimer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace impulselab {

/// The time that each phase of a step takes, and how many pairs and tests are behind it.
class CostPanel : public CursorPanel {
    Q_OBJECT

public:
    explicit CostPanel(Session& session, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void measure();

    QTimer wait_;
    QDeadlineTimer rest_;
    QList<QProgressBar*> bars_;
    QList<QLabel*> times_;
    QLabel* counts_;
};

} // namespace impulselab
