#pragma once

#include "gui/session.h"
#include "lessons/lesson.h"

#include <QWidget>

class QSplitter;
class QTabWidget;

namespace impulselab {

class Stage;
class TransportBar;

/// The scene with the controls, panels and charts around it. A lesson page shows only some.
class Workbench : public QWidget {
    Q_OBJECT

public:
    explicit Workbench(Session& session, QWidget* parent = nullptr);

    void arrangeFor(const Page& page);
    void arrangeForSandbox(Overlays overlays);

    /// Keeps the user from running ahead of a prediction.
    void setLocked(bool locked);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* newSide(Session& session);
    void showPanels(Panels panels);
    void showCharts();

    Panels panels_;
    TransportBar* transport_;
    QWidget* phases_;
    Stage* stage_;
    QWidget* timeline_;
    QWidget* energy_;
    QWidget* velocity_;
    QWidget* charts_;
    QTabWidget* tabs_;
    QWidget* side_;
    QSplitter* splitter_;
};

} // namespace impulselab
