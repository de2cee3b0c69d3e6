#pragma once

#include "gui/comparison.h"
#include "gui/presentation.h"
#include "lessons/lesson.h"

#include <QWidget>

class QSplitter;
class QTabWidget;

namespace impulselab {

class LabBench;
class Stage;
class TransportBar;

/// The scene with the controls, panels and charts around it. A lesson page shows only some.
class Workbench : public QWidget {
    Q_OBJECT

public:
    Workbench(Session& session, Comparison& comparison, QWidget* parent = nullptr);

    void arrangeFor(const Page& page);
    void arrangeForSandbox(Overlays overlays, const Presentation& presentation);
    void showLosses();

    /// Keeps the user from running ahead of a prediction.
    void setLocked(bool locked);

private:
    QWidget* newSide(Session& session);
    void showPanels(Panels panels);

    TransportBar* transport_;
    QWidget* phases_;
    Stage* stage_;
    QWidget* timeline_;
    LabBench* charts_;
    QTabWidget* tabs_;
    QWidget* side_;
    QSplitter* splitter_;
};

} // namespace impulselab
