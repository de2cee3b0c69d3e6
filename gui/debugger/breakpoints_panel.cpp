#include "gui/debugger/breakpoints_panel.h"

#include "engine/playback/expression_words.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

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
    setLayout(newColumn({scrolling(holding(column))}, 0, 0));

    connect(addButton, &QPushButton::clicked, this, &BreakpointsPanel::add);
    connect(value_, &QLineEdit::returnPressed, this, &BreakpointsPanel::add);
    connect(removeButton, &QPushButton::clicked, this, &BreakpointsPanel::removeCurrent);
    connect(kind_, &QComboBox::currentIndexChanged, this, &BreakpointsPanel::showFieldsOfKind);
    connect(list_, &QListWidget::itemChanged, this, &BreakpointsPanel::armTicked);
    connect(&session, &Session::bodyRenamed, this, &BreakpointsPanel::rename);
    connect(&session, &Session::bodiesChanged, this, &BreakpointsPanel::listBodies);
    connect(&session, &Session::opened, this, [this] {
        wishes_.clear();
        list_->clear();
        armTicked();
    });
    connect(&session, &Session::breakpointHit, this, [this](int index) {
        list_->setCurrentRow(armedRows_[index]);
        session_.notices().post(tr("Stopped: %1").arg(list_->currentItem()->text()));
    });
    showFieldsOfKind();
}

Breakpoint BreakpointsPanel::Wish::in(const std::vector<std::string>& names) const {
    const auto idOf = [&](const std::string& name) {
        return name.empty() ? noBody : findBody(name, names);
    };
    return {kind,
            phase,
            {idOf(bodies[0]), idOf(bodies[1])},
            kind == Kind::Crosses ? std::optional(Expression(quantity, names)) : std::nullopt,
            value};
}

QString BreakpointsPanel::Wish::text() const {
    const auto shown = [](const std::string& name) {
        return name.empty() ? tr("any body") : nameOf(0, {name});
    };
    const std::array texts{
        tr("the end of %1").arg(titleOf(phase)),
        tr("the boxes of %1 and %2 overlap").arg(shown(bodies[0]), shown(bodies[1])),
        tr("%1 touches %2").arg(shown(bodies[0]), shown(bodies[1])), tr("a cell splits"),
        tr("%1 crosses %2").arg(toQString(quantity), editableNumber(value, 12))};
    return texts[static_cast<std::size_t>(kind)];
}

void BreakpointsPanel::rename(const std::string& old, const std::string& name) {
    for (Wish& wish : wishes_) {
        std::ranges::replace(wish.bodies, old, name);
        wish.quantity = renamedIn(wish.quantity, old, name);
    }
}

void BreakpointsPanel::listBodies() {
    QStringList bodies{tr("any body")};
    for (BodyId id = 0; id < session_.playback().state().bodyCount(); ++id) {
        bodies.append(nameOf(id, session_.playback().names()));
    }
    for (QComboBox* box : {first_, second_}) {
        box->clear();
        box->addItems(bodies);
    }
    armTicked();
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

void BreakpointsPanel::add() {
    const std::vector<std::string>& names = session_.playback().names();
    const auto chosenIn = [&](const QComboBox* box) {
        return box->isVisibleTo(this) && box->currentIndex() > 0 ? names[box->currentIndex() - 1]
                                                                 : "";
    };
    Wish wish{static_cast<Kind>(kind_->currentIndex()),
              allPhases[phase_->currentIndex()],
              {chosenIn(first_), chosenIn(second_)},
              quantity_->text().toStdString()};
    try {
        const std::optional<double> value = readTypedNumber(value_->text());
        if (wish.kind == Kind::Crosses && !value) {
            throw std::invalid_argument(tr("the value is not a number").toStdString());
        }
        wish.value = value.value_or(0);
        wish.in(names);
    } catch (const std::invalid_argument& problem) {
        problem_->setText(tr("Not added: %1").arg(problem.what()));
        problem_->show();
        return;
    }
    problem_->hide();
    wishes_.push_back(wish);
    auto* item = new QListWidgetItem;
    item->setCheckState(Qt::Checked);
    list_->addItem(item);
    list_->setCurrentItem(item);
    armTicked();
}

void BreakpointsPanel::removeCurrent() {
    if (const int row = list_->currentRow(); row >= 0) {
        wishes_.erase(wishes_.begin() + row);
        delete list_->takeItem(row);
        armTicked();
    }
}

void BreakpointsPanel::armTicked() {
    std::vector<Breakpoint> armed;
    armedRows_.clear();
    const QSignalBlocker quiet(list_);
    for (int row = 0; row < list_->count(); ++row) {
        QListWidgetItem& item = *list_->item(row);
        try {
            Breakpoint breakpoint = wishes_[row].in(session_.playback().names());
            item.setText(wishes_[row].text());
            if (item.checkState() == Qt::Checked) {
                armed.push_back(std::move(breakpoint));
                armedRows_.append(row);
            }
        } catch (const std::invalid_argument&) {
            item.setText(tr("%1 (waits for that body to come back)").arg(wishes_[row].text()));
        }
    }
    session_.setBreakpoints(std::move(armed));
}

} // namespace impulselab
