#pragma once

#include "gui/charts/plot.h"
#include "gui/session.h"

class QLabel;
class QToolButton;

namespace impulselab {

/// Recorded quantities over time, with a title, a legend that toggles them, and the cursor.
class TimeChart : public QWidget {
    Q_OBJECT

public:
    struct Line {
        QString label;
        QPen pen;
    };

    TimeChart(Session& session, const QList<Line>& lines, QWidget* parent = nullptr);

    /// One quantity's name for each line, or none for an empty chart.
    void plot(const QString& title, const std::vector<std::string>& quantities);

    const Plot& view() const { return *plot_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Session& session_;
    std::vector<std::string> quantities_;
    QLabel* title_;
    QList<QToolButton*> toggles_;
    Plot* plot_;
};

TimeChart* newEnergyChart(Session& session);

/// It follows the selection.
TimeChart* newVelocityChart(Session& session);

} // namespace impulselab
