#include "gui/sandbox/film/dialog/marking_tools.h"

#include "gui/theme/icon.h"
#include "gui/widgets/flow_layout.h"
#include "gui/widgets/widgets.h"

#include <QComboBox>
#include <QToolButton>

namespace impulselab {

MarkingTools::MarkingTools(FilmTracking& tracking, const FilmReview& review, MarkingView& view)
    : tracking_(tracking), review_(review), view_(view),
      tools_{newTool({}, "filmPointOut", [&view] { view.setTool(MarkingTool::PointOut); }),
             newTool(tr("Correct a mark"), "filmCorrect",
                     [&view] { view.setTool(MarkingTool::CorrectMark); }),
             newTool(tr("Measure a length"), "filmMeasure",
                     [&view] { view.setTool(MarkingTool::MeasureLength); })},
      cart_(named(new QComboBox, "filmCart")),
      remove_(newTool(tr("Remove the mark"), "filmRemoveMark", [&view] { view.removeMark(); })),
      undo_(newTool(tr("Undo"), "filmUndo", [&tracking] { tracking.undo(); })),
      redo_(newTool(tr("Redo"), "filmRedo", [&tracking] { tracking.redo(); })),
      prompt_(named(newLabel({}), "filmPrompt")) {
    auto* tools = newRow({}, 0, 0);
    for (QToolButton* tool : tools_) {
        withRole(tool, "arrangement")->setCheckable(true);
        tools->addWidget(tool);
        tool->setToolTip(tr("Key %1").arg(tools->count()));
    }
    cart_->addItems({tr("Cart 1"), tr("Cart 2")});
    cart_->setAccessibleName(tr("The cart that the tools work on"));
    cart_->setToolTip(cart_->accessibleName());
    cart_->setFocusPolicy(Qt::TabFocus);
    remove_->setToolTip(tr("Remove this frame's mark (Delete)"));
    QToolButton* fit =
        newTool(tr("Show the whole picture"), "filmFit", [&view] { view.zoomToFit(); });
    fit->setIcon(iconNamed("fit"));
    fit->setToolTip(tr("Show the whole picture (F). The wheel, + and − zoom"));
    auto* edits = newRow({remove_, undo_, redo_, fit}, 0, 4);
    edits->insertStretch(0);
    QWidget* atRight = holding(edits);
    atRight->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    buttons_ = holding(new FlowLayout({holding(tools), cart_, atRight}, 6));
    setLayout(newColumn({buttons_, prompt_}, 0, 6));

    connect(cart_, &QComboBox::activated, &view, &MarkingView::chooseThing);
    connect(&view, &MarkingView::changed, this, &MarkingTools::refresh);
    connect(&tracking, &FilmTracking::changed, this, &MarkingTools::refresh);
    refresh();
}

QToolButton* MarkingTools::newTool(const QString& text, const char* name, const Action& action) {
    auto* button = named(new QToolButton, name);
    button->setText(text);
    connect(button, &QToolButton::clicked, this, [this, action] {
        view_.setFocus();
        action();
    });
    return button;
}

void MarkingTools::refresh() {
    const FilmTracking::Stage stage = tracking_.stage();
    const bool hasTracker = tracking_.tracker() != nullptr;
    buttons_->setEnabled(stage != FilmTracking::Stage::Reading);
    buttons_->setVisible(stage != FilmTracking::Stage::ChoosingPart);
    tools_[0]->setText(titleOfPointing());
    for (std::size_t i = 0; i < tools_.size(); ++i) {
        tools_[i]->setChecked(view_.tool() == static_cast<MarkingTool>(i));
        tools_[i]->setEnabled(i == 0 || hasTracker);
    }
    cart_->setVisible(tracking_.markings().subject == FilmSubject::TwoCarts);
    cart_->setCurrentIndex(view_.thing());
    remove_->setEnabled(tracking_.canCorrect(view_.thing()) &&
                        tracking_.markOf(view_.thing(), view_.frame()));
    undo_->setEnabled(tracking_.canUndo());
    redo_->setEnabled(tracking_.canRedo());

    const bool isUrgent = stage == FilmTracking::Stage::ChoosingPart ||
                          (review_.asksForClick && view_.tool() == MarkingTool::PointOut);
    prompt_->setText(prompt());
    changeRole(*prompt_, isUrgent ? "notice" : "prompt");
}

QString MarkingTools::titleOfPointing() const {
    switch (tracking_.markings().subject) {
    case FilmSubject::Ball:
        return tr("Point out the ball");
    case FilmSubject::Pendulum:
        return tr("Point out the bob");
    default:
        return tr("Point out the cart");
    }
}

QString MarkingTools::prompt() const {
    if (tracking_.stage() == FilmTracking::Stage::Reading) {
        return tr("The film will be shown when it has been read.");
    }
    if (tracking_.stage() == FilmTracking::Stage::ChoosingPart) {
        return tr("Drag the two handles below the picture to the start and the end of the "
                  "experiment.");
    }
    switch (view_.tool()) {
    case MarkingTool::CorrectMark:
        return tr("Click where this frame's mark should be, or move it with Shift+arrows. The "
                  "other frames do not change.");
    case MarkingTool::MeasureLength:
        return tr("Drag along something of known length. Or use Shift+arrows, and press Enter at "
                  "each end.");
    default:
        return promptToPoint();
    }
}

QString MarkingTools::promptToPoint() const {
    const FilmSubject subject = tracking_.markings().subject;
    const MarkedThing& thing = tracking_.markings().things.at(view_.thing());
    if (thing.awaitsSearch) {
        return tr("You can play the film while you wait.");
    }
    const QString byKeys = tr("Or use Shift+arrows, and press Enter.");
    if (!review_.asksForClick && !thing.track.marks.empty()) {
        return tr("Play the film. If the ring is on the wrong thing, click on the right one.") +
               ' ' + byKeys;
    }
    const std::map<FilmSubject, QString> prompts{
        {FilmSubject::Ball, tr("Click once on the ball, in any frame.")},
        {FilmSubject::Cart, tr("Click once on the cart, in any frame.")},
        {FilmSubject::Pendulum, tr("Click once on the pendulum's bob, in any frame.")},
        {FilmSubject::TwoCarts, tr("Click once on cart %1, in any frame.").arg(view_.thing() + 1)}};
    return prompts.at(subject) + ' ' + byKeys;
}

} // namespace impulselab
