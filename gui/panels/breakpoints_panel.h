#pragma once

#include "gui/session.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;

namespace impulselab {

/// A short form for adding a breakpoint, and the list of those that are set.
class BreakpointsPanel : public QWidget {
    Q_OBJECT

public:
    explicit BreakpointsPanel(Session& session, QWidget* parent = nullptr);

private:
    void startAfresh();
    void showFieldsOfKind();
    void add();
    void removeCurrent();
    void armTicked();
    QString describeForm() const;

    Session& session_;
    QFormLayout* form_;
    QComboBox* kind_;
    QComboBox* phase_;
    QComboBox* first_;
    QComboBox* second_;
    QLineEdit* quantity_;
    QLineEdit* value_;
    QLabel* problem_;
    QListWidget* list_;
    std::vector<Breakpoint> breakpoints_; ///< One for each row of the list.
    QList<int> armedRows_;
};

} // namespace impulselab
