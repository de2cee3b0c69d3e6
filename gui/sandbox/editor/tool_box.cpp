#include "gui/sandbox/editor/tool_box.h"

#include "gui/sandbox/editor/tools/joint_tool.h"
#include "gui/theme/icon.h"
#include "gui/theme/look.h"
#include "gui/widgets/widgets.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QSizePolicy>
#include <QSpinBox>
#include <QToolButton>

namespace impulselab {
namespace {

constexpr int mostColumns = 6;

QDoubleSpinBox* newAmountBox(const char* name, const QString& purpose, const QString& unit,
                             double value) {
    auto* box = named(new QDoubleSpinBox, name);
    box->setRange(0, 1e6);
    box->setDecimals(1);
    box->setSuffix(' ' + unit);
    box->setValue(value);
    box->setAccessibleName(purpose);
    box->setToolTip(purpose);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->setMinimumWidth(80);
    return box;
}

} // namespace

ToolBox::ToolBox(Editor& editor, Canvas& canvas, QWidget* parent)
    : QWidget(parent), editor_(editor), canvas_(canvas), done_([this] { chooseSelect(); }),
      hand_(editor), buttons_(new QButtonGroup(this)), grid_(new QGridLayout),
      hint_(named(newLabel({}, "caption"), "toolHint")), column_(newColumn({hint_}, 6, 8)) {
    grid_->setSpacing(2);
    column_->insertLayout(0, grid_);
    setLayout(column_);
    hint_->setAlignment(Qt::AlignTop);
    hint_->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);

    add("select", tr("Select"),
        tr("Drag a body or its handles. With Shift, click or frame to select several."),
        std::make_unique<SelectTool>(editor), false);
    addShapeTools();
    add("rod", tr("Rod"), tr("Drag from a body to another, or to an empty place to fix that end."),
        std::make_unique<JointTool>(editor, done_, JointKind::Rod));
    add("spring", tr("Spring"),
        tr("Drag from a body to another, or to an empty place to fix that end."),
        std::make_unique<JointTool>(editor, done_, JointKind::Spring));
    add("hinge", tr("Hinge"),
        tr("Click a body to pin it there, or where two overlap to join them."),
        std::make_unique<JointTool>(editor, done_, JointKind::Hinge));
    addScatterTool();
    addProbeTools();

    followLook(this, [this] { fillGrid(); });
    connect(buttons_, &QButtonGroup::idClicked, this, &ToolBox::choose);
    connect(&editor.session(), &Session::changed, this, &ToolBox::handOver);
    connect(&editor.session(), &Session::activityChanged, this, &ToolBox::handOver);
    connect(&editor, &Editor::changed, &canvas, &Canvas::redraw);
    chooseSelect();
}

void ToolBox::resizeEvent(QResizeEvent* /*event*/) {
    fillGrid();
}

/// With as many columns as the longest name allows.
void ToolBox::fillGrid() {
    const QList<QAbstractButton*> buttons = buttons_->buttons();
    int widest = 1;
    for (const QAbstractButton* button : buttons) {
        widest = std::max(widest, button->fontMetrics().horizontalAdvance(button->text()) + 8);
    }
    const int columns = std::clamp((width() - 12) / widest, 1, mostColumns);
    if (std::exchange(columns_, columns) == columns) {
        return;
    }
    for (int i = 0; i < buttons.size(); ++i) {
        grid_->addWidget(buttons[i], i / columns, i % columns);
    }
}

template <class Kind>
Kind& ToolBox::add(const char* name, const QString& title, const QString& hint,
                   std::unique_ptr<Kind> tool, bool needsStart) {
    const int index = static_cast<int>(entries_.size());
    auto* button = withRole(new QToolButton, "tool");
    button->setObjectName(name + QString("Tool"));
    button->setText(title);
    button->setToolTip(hint);
    button->setIcon(iconNamed(name));
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setCheckable(true);
    buttons_->addButton(button, index);

    Kind& added = *tool;
    entries_.push_back({std::move(tool), hint, nullptr, needsStart});
    return added;
}

/// Of the tool that was added last.
void ToolBox::setOptions(const QList<QWidget*>& widgets) {
    entries_.back().options = holding(newColumn(widgets, 0, 4));
    column_->addWidget(entries_.back().options);
}

void ToolBox::addShapeTools() {
    const auto shape = [this](ShapeTool::Kind kind) {
        return std::make_unique<ShapeTool>(editor_, done_, kind);
    };
    add("point", tr("Point"), tr("Click to place a point: a mass with no size."),
        shape(ShapeTool::Kind::Point));
    add("circle", tr("Circle"), tr("Click, or drag outwards from its centre."),
        shape(ShapeTool::Kind::Circle));
    add("box", tr("Box"), tr("Click, or drag from corner to corner."), shape(ShapeTool::Kind::Box));
    polygon_ = &add("polygon", tr("Polygon"),
                    tr("Click each corner, and then the first one again. Esc gives up."),
                    std::make_unique<PolygonTool>(editor_, done_));
    add("slope", tr("Slope"), tr("Drag along the sloping surface."), shape(ShapeTool::Kind::Slope));
}

void ToolBox::addScatterTool() {
    Scatter& scatter =
        add("scatter", tr("Scatter"),
            tr("Drag over the area to fill. Below: how many, of what, and how fast."),
            std::make_unique<ScatterTool>(editor_, done_))
            .options();
    auto* count = named(new QSpinBox, "scatterCount");
    count->setRange(1, 10'000);
    count->setValue(scatter.count);
    count->setAccessibleName(tr("How many"));
    auto* shapes = named(new QComboBox, "scatterShapes");
    shapes->addItems({tr("circles"), tr("boxes"), tr("mixed"), tr("points")});
    shapes->setAccessibleName(tr("Shapes"));
    QDoubleSpinBox* speed = newAmountBox("scatterSpeed", tr("Speed"), "m/s", scatter.speed);
    setOptions({count, shapes, speed});
    connect(count, &QSpinBox::valueChanged, this, [&scatter](int value) { scatter.count = value; });
    connect(speed, &QDoubleSpinBox::valueChanged, this,
            [&scatter](double value) { scatter.speed = value; });
    connect(shapes, &QComboBox::currentIndexChanged, this,
            [&scatter](int index) { scatter.shapes = static_cast<Scatter::Shapes>(index); });
}

void ToolBox::addProbeTools() {
    BlastTool& blast =
        add("blast", tr("Blast"), tr("Click to set off a blast, or drag out its reach."),
            std::make_unique<BlastTool>(editor_, done_), false);
    QDoubleSpinBox* impulse =
        newAmountBox("blastImpulse", tr("Impulse at the centre"), "N·s", blast.impulse());
    setOptions({newLabel(impulse->toolTip()), impulse});
    connect(impulse, &QDoubleSpinBox::valueChanged, this,
            [&blast](double value) { blast.setImpulse(value); });

    RayTool& ray = add("ray", tr("Ray"), tr("Drag to cast a ray. A click takes it away."),
                       std::make_unique<RayTool>(editor_, done_), false);
    auto* all = named(new QCheckBox(tr("All hits")), "allHits");
    setOptions({all});
    connect(all, &QCheckBox::toggled, this,
            [&ray](bool on) { ray.setMode(on ? RayMode::All : RayMode::Nearest); });
}

void ToolBox::chooseSelect() {
    choose(0);
}

void ToolBox::choose(int index) {
    if (entries_[index].needsStart && !editor_.session().isAtStart()) {
        editor_.session().reset();
    }
    buttons_->button(index)->setChecked(true);
    polygon_->forget();
    for (const Entry& entry : entries_) {
        if (entry.options != nullptr) {
            entry.options->setVisible(&entry == &entries_[index]);
        }
    }
    handOver();
    canvas_.setFocus();
}

void ToolBox::handOver() {
    const Entry& entry = entries_[buttons_->checkedId()];
    const bool isAtStart = editor_.session().isAtStart();
    if (entry.needsStart && !isAtStart) {
        chooseSelect();
        return;
    }
    const bool usesHand = buttons_->checkedId() == 0 && !isAtStart;
    hint_->setText(usesHand
                       ? tr("Grab a body and throw it. While paused, drag it to another place.")
                       : entry.hint);
    canvas_.setTool(usesHand ? &hand_ : entry.tool.get());
}

} // namespace impulselab
