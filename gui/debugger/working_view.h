#pragma once

#include "engine/playback/working.h"

#include <QWidget>

class QLabel;

namespace impulselab {

class FormulaView;

/// One wording: its sentence, its formulas, and links to the terms that have working of their own.
class WorkingView : public QWidget {
    Q_OBJECT

public:
    explicit WorkingView(const char* sentenceName, QWidget* parent = nullptr);

    /// `opened` is the term whose working is shown below it, if any.
    void present(const Working& working, const Wording& wording,
                 const std::vector<std::string>& names, std::string_view opened);

    /// The terms that a wording speaks of, and that can be opened.
    static std::vector<std::string> openableIn(const Working& working, const Wording& wording);

signals:
    void termLit(const std::string& name);
    void termClicked(const std::string& name);

private:
    Working working_; ///< It owns the text of the formulas.
    QLabel* sentence_;
    FormulaView* formulas_;
    QLabel* links_;
};

} // namespace impulselab
