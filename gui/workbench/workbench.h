#pragma once

#include "gui/session/comparison.h"
#include "gui/session/presentation.h"
#include "lessons/model/lesson.h"

#include <QWidget>

class QSplitter;
class QTabWidget;

namespace impulselab {

class Canvas;
class LabBench;
class PhaseBar;
class Stage;
class TransportBar;

/// The scene with the controls, panels and charts around it. A lesson page shows only some.
class Workbench : public QWidget {
    Q_OBJECT

public:
    /// The widths of its parts are remembered under `key`.
    Workbench(Session& session, const char* key, QWidget* parent = nullptr);

    Session& session() const { return session_; }
    Comparison& comparison() const { return *comparison_; }

    void arrangeFor(const Page& page);

    /// Drops the page's drawings, which name bodies that are about to go.
    void leavePage();

    void arrangeForSandbox(const Presentation& presentation);

    /// How the sandbox's scene is shown now. It has no sliders: those are not the workbench's.
    Presentation presentation() const;

    Canvas& canvas();

    /// It takes the first tab, and comes forward whenever the sandbox is at its start.
    void setInspector(QWidget* inspector);
    void showLosses();

    /// Keeps the user from running ahead of a prediction.
    void setLocked(bool locked);

signals:
    void continuousChosen(bool on);

private:
    QWidget* newSide(Session& session);
    void followCursor();
    void showPanels(Panels panels);

    Session& session_;
    Comparison* comparison_;
    bool wasInside_ = false;
    TransportBar* transport_;
    PhaseBar* phases_;
    Stage* stage_;
    QWidget* timeline_;
    LabBench* charts_;
    QTabWidget* tabs_;
    QWidget* side_;
    QSplitter* splitter_;
    QByteArray sizesBeforeSource_;
};

} // namespace impulselab
