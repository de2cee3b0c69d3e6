#pragma once

#include "gui/session/cursor_panel.h"

class QLabel;
class QScrollArea;

namespace impulselab {

class WorkingView;

/// What just happened: a sentence, the formula, the formula with numbers, and the result. Below
/// that, the working of the term that has been opened, and so on down.
class ExplainPanel : public CursorPanel {
    Q_OBJECT

public:
    explicit ExplainPanel(Session& session, QWidget* parent = nullptr);

    /// What it shows between steps.
    void setNotes(const QString& notes);

signals:
    /// The user points at a term of the sentence or the formulas. Empty for none.
    void termLit(const std::string& name);

    /// Those whose working is shown now, the outermost first.
    void termsOpened(const std::vector<std::string>& terms);

protected:
    void refresh() override;

private:
    WorkingView& viewAt(int depth);
    void toggle(int depth, const std::string& term);

    QLabel* heading_;
    QLabel* summary_;
    QLabel* notes_;
    QWidget* levels_;
    QScrollArea* scroller_;
    QList<WorkingView*> views_;

    /// They stay open from one event to the next, wherever an event has them.
    std::vector<std::string> opened_;
};

} // namespace impulselab
