#include "gui/debugger/steps_panel.h"

#include "engine/playback/event_facts.h"
#include "gui/debugger/step_model.h"
#include "gui/session/focus.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QComboBox>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QTreeView>

namespace impulselab {

StepsPanel::StepsPanel(Session& session, QWidget* parent)
    : CursorPanel(session, parent), model_(new StepModel(session.playback(), this)),
      filter_(named(new QComboBox, "stepFilter")), tree_(named(new QTreeView, "stepTree")),
      note_(newLabel({}, "caption")) {
    filter_->addItems({tr("All events"), tr("Only the selected body"), tr("Only this pair")});
    filter_->setAccessibleName(tr("Which events to list"));
    filter_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    tree_->setModel(model_);
    tree_->setAccessibleName(tr("Events of this step"));
    tree_->setHeaderHidden(true);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    followLook(tree_, [this] { tree_->header()->resizeSection(1, magnified(160, *this)); });
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(12);
    setLayout(newColumn({holding(newColumn({filter_, note_}, 6, 6)), tree_}, 0, 0));

    connect(filter_, &QComboBox::currentIndexChanged, this, &StepsPanel::chooseFilter);
    connect(&session, &Session::bodiesChanged, this,
            [this] { filter_->setCurrentIndex(Everything); });
    connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) {
                if (!following_ && index.isValid()) {
                    // Later, since going there may rebuild the tree that is still handling the
                    // click.
                    QTimer::singleShot(0, this, [this, position = model_->positionOf(index)] {
                        this->session().goTo(position);
                    });
                }
            });
}

void StepsPanel::chooseFilter() {
    const Inside* inside = playback().inside();
    pair_ = inside != nullptr ? bodiesOf(Focus(playback(), *inside).event()) : BodyPair{};
    if (filter_->currentIndex() == ChosenPair && pair_.b == noBody) {
        session().notices().post(tr("First step to an event that is about two bodies."));
        filter_->setCurrentIndex(Everything);
        return;
    }
    const bool showsPair = filter_->currentIndex() == ChosenPair;
    filter_->setItemText(ChosenPair, showsPair ? tr("Only %1 with %2")
                                                     .arg(nameOf(pair_.a, playback().names()),
                                                          nameOf(pair_.b, playback().names()))
                                               : tr("Only this pair"));
    refresh();
}

void StepsPanel::refresh() {
    const QScopedValueRollback following(following_, true);
    const std::array<BodyPair, 3> filters{BodyPair{}, BodyPair{playback().selected()}, pair_};
    model_->rebuild(filters[filter_->currentIndex()]);

    const QModelIndex current = model_->cursorIndex();
    if (!current.parent().isValid()) {
        tree_->expand(current);
    }
    tree_->setCurrentIndex(current);
    tree_->scrollTo(current);

    const Inside* inside = playback().inside();
    note_->setVisible(inside == nullptr || inside->phase.omitted > 0);
    note_->setText(
        inside == nullptr
            ? tr("Press Step to list the events of the next step.")
            : tr("%1 events of this phase are left out. Select a body to keep its events.")
                  .arg(inside->phase.omitted));
}

} // namespace impulselab
