#include "gui/debugger/explain_panel.h"

#include "gui/debugger/formula_view.h"
#include "gui/session/focus.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QScrollArea>

namespace impulselab {

ExplainPanel::ExplainPanel(Session& session, QWidget* parent)
    : CursorPanel(session, parent), heading_(newLabel({}, "heading")),
      summary_(named(newLabel({}, "caption"), "phaseSummary")),
      sentence_(named(newLabel({}, "prose"), "sentence")), formulas_(new FormulaView) {
    sentence_->setTextFormat(Qt::RichText);
    connect(sentence_, &QLabel::linkHovered, this,
            [this](const QString& term) { formulas_->lightTerm(term.toStdString()); });
    connect(formulas_, &FormulaView::termLit, this, &ExplainPanel::termLit);
    auto* column = newColumn({heading_, summary_, sentence_, formulas_}, 12, 8);
    column->addStretch();
    setLayout(newColumn({scrolling(holding(column))}, 0, 0));
}

void ExplainPanel::refresh() {
    const Inside* inside = playback().inside();
    if (inside == nullptr) {
        heading_->setText(tr("Between steps"));
        summary_->setText(tr("Press Step, or the → key, to go inside the next step and see what "
                             "the engine does there."));
        summary_->show();
        sentence_->clear();
        formulas_->setWording({});
        return;
    }
    const Focus focus(playback(), *inside);
    const Phase phase = inside->phase.phase;
    heading_->setText(inside->atPhaseEnd() ? tr("%1: done").arg(titleOf(phase)) : titleOf(phase));

    // At the end of a phase, its outcome comes first and then its most telling event.
    summary_->setVisible(focus.index != focus.cursor);
    summary_->setText(plainSentence(wordingOf(inside->entry().event), focus.names));
    const Wording wording = wordingOf(focus.event());
    sentence_->setText(richSentence(wording, focus.names));
    formulas_->setWording(wording);
}

} // namespace impulselab
