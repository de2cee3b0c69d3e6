#pragma once

#include "engine/measurement/bounces.h"
#include "engine/playback/scene_fit.h"
#include "gui/sandbox/editor/editor.h"
#include "gui/work/background_work.h"

class QLabel;
class QProgressBar;
class QPushButton;
class QToolButton;

namespace impulselab {

/// Stands above the charts while the scene has measurements: it finds their e, and fits the scene.
class DataBar : public QWidget {
    Q_OBJECT

public:
    explicit DataBar(Editor& editor);

    /// Turns to the measurement that was added last, and runs the scene beside it.
    void showNewest();

signals:
    /// The two charts that show what has just been done.
    void chartsWanted(const std::vector<impulselab::ChartSetting>& charts);
    void moreWanted();

private:
    const Measurement* current() const;
    void fillMenu(QMenu& menu);
    void refresh();
    void say(const QString& text);
    void showBeside(ChartKind second);
    void findRestitution();
    void useBounces(std::ptrdiff_t index, const std::optional<Bounces>& bounces);
    void askForMass();
    void askWhatToFit();
    void startFit(const SceneFit& fit);
    void useFit(const SceneFit& fit, const FittedScene& result);
    void replay();

    Editor& editor_;
    std::size_t index_ = 0;
    std::vector<std::string> fitted_; ///< The properties of the last fit, to offer again.
    BackgroundWork finding_;
    BackgroundWork fitting_;
    QToolButton* chooser_;
    QPushButton* find_;
    QPushButton* fit_;
    QProgressBar* progress_;
    QLabel* result_;
    QLabel* doubt_;
};

} // namespace impulselab
