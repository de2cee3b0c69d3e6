#pragma once

#include "gui/session/cursor_panel.h"

class QLabel;

namespace impulselab {

class FormulaView;

/// What just happened: a sentence, the formula, the formula with numbers, and the result.
class ExplainPanel : public CursorPanel {
    Q_OBJECT

public:
    explicit ExplainPanel(Session& session, QWidget* parent = nullptr);

signals:
    /// The user points at a term of the sentence or the formulas. Empty for none.
    void termLit(const std::string& name);

protected:
    void refresh() override;

private:
    QLabel* heading_;
    QLabel* summary_;
    QLabel* sentence_;
    FormulaView* formulas_;
};

} // namespace impulselab
