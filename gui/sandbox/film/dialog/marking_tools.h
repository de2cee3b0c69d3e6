#pragma once

#include "gui/sandbox/film/dialog/marking_view.h"

#include <array>

class QComboBox;
class QLabel;
class QToolButton;

namespace impulselab {

/// The buttons above a film's picture, and a line that says what a click in the picture does.
class MarkingTools : public QWidget {
    Q_OBJECT

public:
    MarkingTools(FilmTracking& tracking, const FilmReview& review, MarkingView& view);

    void refresh();

private:
    QToolButton* newTool(const QString& text, const char* name, const Action& action);
    QString titleOfPointing() const;
    QString prompt() const;
    QString promptToPoint() const;

    FilmTracking& tracking_;
    const FilmReview& review_;
    MarkingView& view_;
    std::array<QToolButton*, 3> tools_; ///< In the order of MarkingTool.
    QComboBox* cart_;
    QToolButton* remove_;
    QToolButton* undo_;
    QToolButton* redo_;
    QWidget* buttons_;
    QLabel* prompt_;
};

} // namespace impulselab
