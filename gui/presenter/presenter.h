#pragma once

#include "gui/charts/chart_data.h"
#include "gui/presenter/glass.h"
#include "gui/presenter/slide_walk.h"
#include "gui/session/comparison.h"

#include <QResizeEvent>
#include <QWidget>
#include <array>
#include <memory>

class QBoxLayout;
class QLabel;
class QVBoxLayout;

namespace impulselab {

class Canvas;
class FilmReader;
class PageControls;
class Prose;
class TimeChart;

/// A talk on the whole screen. It has a run of its own, so it changes neither the sandbox's scene
/// nor anyone's progress.
class Presenter : public QWidget {
    Q_OBJECT

public:
    /// It deletes itself when it is closed.
    Presenter(Talk talk, QWidget* parent);
    ~Presenter() override;

    Session& session() { return *session_; }

    /// For a talk of one scene. The sweep takes the place of the charts over time.
    void showSweep(const ChartData& sweep);

    /// On the screen that its parent is on.
    void fillScreen();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addKeys();
    void turn(int offset);
    void closeSlide();
    void forward();
    void back();
    void toggle(Glass::Mode mode);
    void refreshAfresh();
    void refresh();

    Talk talk_;
    QString notice_; ///< Until the next key.

    Session* session_;
    Comparison* comparison_;
    std::unique_ptr<SlideWalk> walk_;

    QLabel* title_;
    QLabel* place_;
    Prose* caption_;
    Prose* aside_;
    Canvas* canvas_;
    std::unique_ptr<FilmReader> filmReader_;
    std::array<TimeChart*, 2> charts_;
    QWidget* chartColumn_;
    QLabel* sentence_;
    QBoxLayout* pictures_ = nullptr;
    QVBoxLayout* column_ = nullptr;
    PageControls* controls_ = nullptr;
    bool hasSweep_ = false;
    Glass* glass_ = nullptr;
};

} // namespace impulselab
