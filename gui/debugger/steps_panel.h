#pragma once

#include "gui/session/cursor_panel.h"

class QComboBox;
class QLabel;
class QTreeView;

namespace impulselab {

class StepModel;

/// The events of the cursor's step, to click through.
class StepsPanel : public CursorPanel {
    Q_OBJECT

public:
    explicit StepsPanel(Session& session, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    enum Filter : std::uint8_t { Everything, SelectedBody, ChosenPair };

    void chooseFilter();

    StepModel* model_;
    QComboBox* filter_;
    QTreeView* tree_;
    QLabel* note_;
    BodyPair pair_;
    bool following_ = false;
};

} // namespace impulselab
