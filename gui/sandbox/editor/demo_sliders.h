#pragma once

#include "gui/sandbox/editor/editor.h"

#include <QList>
#include <QWidget>

class QMenu;
class QVBoxLayout;

namespace impulselab {

class ValueSlider;

/// The sliders that a scene keeps for showing it, with the way to add and remove them.
class DemoSliders : public QWidget {
    Q_OBJECT

public:
    /// Without `editable`, the choice of sliders cannot be changed.
    DemoSliders(Editor& editor, bool editable, QWidget* parent = nullptr);

private:
    void refresh();
    QWidget* newSlider(const Slider& slider, const PropertyInfo& info);
    void fillMenu(QMenu& menu);
    void askForRange(const Slider& suggestion);

    Editor& editor_;
    QVBoxLayout* column_;
    std::vector<Slider> built_;
    QList<ValueSlider*> sliders_;
};

} // namespace impulselab
