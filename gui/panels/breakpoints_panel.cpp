#include "gui/panels/breakpoints_panel.h"

#include "gui/panels/widgets.h"
#include "gui/text/words.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace impulselab {

using Kind = Breakpoint::Kind;

BreakpointsPanel::BreakpointsPanel(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), form_(new QFormLayout),
      kind_(named(new QComboBox, "breakKind")), phase_(named(new QComboBox, "breakPhase")),
      first_(named(new QComboBox, "breakFirst")), second_(named(new QComboBox, "breakSecond")),
      quantity_(named(new QLineEdit, "breakQuantity")),
      value_(named(new QLineEdit("0"), "breakValue")),
      problem_(named(newLabel({}, "wrong"), "breakProblem")),
      list_(named(new QListWidget, "breakList")) {
    kind_->addItems({tr("at a phase"), tr("when boxes overlap"), tr("when bodies touch"),
                     tr("when a cell splits"), tr("when a quantity crosses")});
    for (const Phase phase : allPhases) {
        phase_->addItem(titleOf(phase));
    }
    for (QComboBox* box : {kind_, first_, second_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    }
    quantity_->setPlaceholderText(tr("kinetic, or ball.vy"));
    form_->addRow(tr("Stop"), kind_);
    form_->addRow(tr("Phase"), phase_);
    form_->addRow(tr("Body"), first_);
    form_->addRow(tr("With"), second_);
    form_->addRow(tr("Quantity"), quantity_);
    form_->addRow(tr("Value"), value_);
    list_->setAccessibleName(tr("Breakpoints"));
    list_->setWordWrap(true);

    QPushButton* addButton = newButton(tr("Add"), "addBreakpoint");
    QPushButton* removeButton = newButton(tr("Remove"), "removeBreakpoint");
    auto* column =
        newColumn({problem_, holding(newRow({addButton, removeButton}, 0, 6)), list_}, 12, 8);
    column->insertLayout(0, form_);
    setLayout(column);

    connect(addButton, &QPushButton::clicked, this, &BreakpointsPanel::add);
    connect(value_, &QLineEdit::returnPressed, this, &BreakpointsPanel::add);
    connect(removeButton, &QPushButton::clicked, this, &BreakpointsPanel::removeCurrent);
    connect(kind_, &QComboBox::currentIndexChanged, this, &BreakpointsPanel::showFieldsOfKind);
    connect(list_, &QListWidget::itemChanged, this, &BreakpointsPanel::armTicked);
    connect(&session, &Session::bodiesChanged, this, &BreakpointsPanel::startAfresh);
    connect(&session, &Session::breakpointHit, this, [this](int index) {
        list_->setCurrentRow(armedRows_[index]);
        emit session_.notice(tr("Stopped: %1").arg(list_->currentItem()->text()));
    });
    showFieldsOfKind();
}

void BreakpointsPanel::startAfresh() {
    breakpoints_.clear();
    list_->clear();
    QStringList bodies{tr("any body")};
    for (BodyId id = 0; id < session_.playback().state().bodyCount(); ++id) {
        bodies.append(nameOf(id, session_.playback().names()));
    }
    for (QComboBox* box : {first_, second_}) {
        box->clear();
        box->addItems(bodies);
    }
}

void BreakpointsPanel::showFieldsOfKind() {
    const auto kind = static_cast<Kind>(kind_->currentIndex());
    form_->setRowVisible(phase_, kind == Kind::AtPhase);
    form_->setRowVisible(first_, kind == Kind::BoxesOverlap || kind == Kind::Touch);
    form_->setRowVisible(second_, kind == Kind::BoxesOverlap || kind == Kind::Touch);
    form_->setRowVisible(quantity_, kind == Kind::Crosses);
    form_->setRowVisible(value_, kind == Kind::Crosses);
    problem_->hide();
}

QString BreakpointsPanel::describeForm() const {
    const std::array texts{
        tr("the end of %1").arg(phase_->currentText()),
        tr("the boxes of %1 and %2 overlap").arg(first_->currentText(), second_->currentText()),
        tr("%1 touches %2").arg(first_->currentText(), second_->currentText()), tr("a cell splits"),
        tr("%1 crosses %2").arg(quantity_->text(), value_->text())};
    return texts[kind_->currentIndex()];
}

void BreakpointsPanel::add() {
    // The first item of each list of bodies is "any", which makes it noBody.
    Breakpoint breakpoint{static_cast<Kind>(kind_->currentIndex()),
                          allPhases[phase_->currentIndex()],
                          {first_->currentIndex() - 1, second_->currentIndex() - 1}};
    try {
        if (breakpoint.kind == Kind::Crosses) {
            const std::optional<double> value = readTypedNumber(value_->text());
            if (!value) {
                throw std::invalid_argument(tr("the value is not a number").toStdString());
            }
            breakpoint.quantity.emplace(quantity_->text().toStdString(),
                                        session_.playback().names());
            breakpoint.value = *value;
        }
    } catch (const std::invalid_argument& problem) {
        problem_->setText(tr("Not added: %1").arg(problem.what()));
        problem_->show();
        return;
    }
    problem_->hide();
    breakpoints_.push_back(breakpoint);
    auto* item = new QListWidgetItem(describeForm());
    item->setCheckState(Qt::Checked);
    list_->addItem(item);
    list_->setCurrentItem(item);
    armTicked();
}

void BreakpointsPanel::removeCurrent() {
    if (const int row = list_->currentRow(); row >= 0) {
        breakpoints_.erase(breakpoints_.begin() + row);
        delete list_->takeItem(row);
        armTicked();
    }
}

void BreakpointsPanel::armTicked() {
    std::vector<Breakpoint> armed;
    armedRows_.clear();
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->checkState() == Qt::Checked) {
            armed.push_back(breakpoints_[row]);
            armedRows_.append(row);
        }
    }
    session_.setBreakpoints(std::move(armed));
}

} // namespace impulselab
