#pragma once

#include "gui/session/session.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QToolButton;

namespace impulselab {

/// Shows where in the pipeline the cursor is. Clicking a phase goes to its end.
class PhaseBar : public QWidget {
    Q_OBJECT

public:
    explicit PhaseBar(Session& session, QWidget* parent = nullptr);

signals:
    void continuousChosen(bool on);

private:
    void goTo(Phase phase);
    void refresh();

    Session& session_;
    QList<QToolButton*> phases_;
    QLabel* pass_;
    QCheckBox* continuous_;
};

} // namespace impulselab
