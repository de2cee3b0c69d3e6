#pragma once

#include "gui/canvas/canvas.h"
#include "gui/sandbox/editor/editor.h"
#include "gui/sandbox/editor/tools/crosshair.h"
#include "gui/sandbox/editor/tools/hand_tool.h"
#include "gui/sandbox/editor/tools/probe_tools.h"
#include "gui/sandbox/editor/tools/select_tool.h"
#include "gui/sandbox/editor/tools/shape_tools.h"

#include <QList>
#include <QString>
#include <QWidget>
#include <functional>
#include <memory>

class QGridLayout;
class QLabel;
class QToolButton;
class QVBoxLayout;

namespace impulselab {

/// The buttons for the tools, and the hint and options of the one in hand.
class ToolBox : public QWidget {
    Q_OBJECT

public:
    ToolBox(Editor& editor, Canvas& canvas, QWidget* parent = nullptr);

    /// Gives the canvas the tool that suits the moment: none while a lesson has it.
    void handOver();
    void chooseSelect();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Entry {
        std::unique_ptr<Tool> tool;
        QString hint;
        QWidget* options;
        bool needsStart;
        QToolButton* button;
        QToolButton* group; ///< Null for a tool that stands alone.
    };

    void fillGrids();
    QToolButton* newToolButton(const char* name, const QString& title);

    /// The tools that are added until the next such call are shown only while one of them is in
    /// hand. A null name ends a group.
    void beginGroup(const char* name, const QString& title = {});

    template <class Kind>
    Kind& add(const char* name, const QString& title, const QString& hint,
              std::unique_ptr<Kind> tool, bool needsStart = true);
    void setOptions(const QList<QWidget*>& widgets);
    void addShapeTools();
    void addJointTools();
    void addScatterTool();
    void addProbeTools();
    void choose(int index);

    Editor& editor_;
    Canvas& canvas_;
    std::function<void()> done_;
    HandTool hand_;
    Crosshair crosshair_;
    std::vector<Entry> entries_;
    int chosen_ = 0;
    QList<QToolButton*> mainButtons_;
    QToolButton* openGroup_ = nullptr;
    QGridLayout* grid_;
    QGridLayout* groupGrid_;
    QLabel* hint_;
    QVBoxLayout* column_;
};

} // namespace impulselab
