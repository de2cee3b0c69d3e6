#pragma once

#include "gui/session/session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace impulselab {

/// Play, pause, reset, the speed, and every way of stepping.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    explicit TransportBar(Session& session, QWidget* parent = nullptr);

    /// Stepping comes with the phases or an explanation; the debugger's buttons with its panels.
    void offer(bool stepping, bool debugging);

private:
    QWidget* newTool(const char* name, const QString& text, const QKeySequence& key,
                     const std::function<void()>& action);
    QWidget* newDebuggerTools();
    QComboBox* newSpeedBox();
    void showActivity();
    void showClock();

    Session& session_;
    QPushButton* play_;
    QPushButton* autoStep_;
    QComboBox* size_;
    QLabel* clock_;
    QWidget* stepping_;
    QWidget* debugging_;
};

} // namespace impulselab
