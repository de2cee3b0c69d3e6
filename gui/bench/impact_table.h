#pragma once

#include "gui/session/cursor_panel.h"

class QTableView;

namespace impulselab {

class ImpactModel;

/// A row for each impact. Clicking one goes to its impulse.
class ImpactTable : public CursorPanel {
    Q_OBJECT

public:
    explicit ImpactTable(Session& session, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    ImpactModel* model_;
    QTableView* table_;
};

} // namespace impulselab
