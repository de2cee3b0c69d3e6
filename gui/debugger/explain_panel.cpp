#include "gui/debugger/explain_panel.h"

#include "gui/debugger/working_view.h"
#include "gui/session/focus.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QScrollArea>
#include <QScrollBar>

namespace impulselab {

ExplainPanel::ExplainPanel(Session& session, QWidget* parent)
    : CursorPanel(session, parent), heading_(newLabel({}, "heading")),
      summary_(named(newLabel({}, "caption"), "phaseSummary")),
      notes_(named(newLabel({}, "prose"), "sceneNotes")), levels_(holding(newColumn({}, 0, 8))) {
    heading_->setWordWrap(false);
    heading_->setAlignment(Qt::AlignTop);
    auto* top = newRow({heading_, summary_}, 0, 10);
    top->setStretchFactor(summary_, 1);
    auto* column = newColumn({holding(top), notes_, levels_}, 10, 6);
    column->addStretch();
    scroller_ = scrolling(holding(column));
    setLayout(newColumn({scroller_}, 0, 0));
    connect(&session, &Session::opened, this, [this] { opened_.clear(); });
}

void ExplainPanel::setNotes(const QString& notes) {
    notes_->setText(notes);
}

WorkingView& ExplainPanel::viewAt(int depth) {
    if (depth == views_.size()) {
        auto* view = new WorkingView(depth == 0 ? "sentence" : "workingSentence");
        if (depth > 0) {
            withRole(view, "working")->layout()->setContentsMargins(10, 4, 0, 4);
        }
        connect(view, &WorkingView::termLit, this, &ExplainPanel::termLit);
        connect(view, &WorkingView::termClicked, this,
                [this, depth](const std::string& term) { toggle(depth, term); });
        levels_->layout()->addWidget(view);
        views_.append(view);
    }
    return *views_[depth];
}

void ExplainPanel::toggle(int depth, const std::string& term) {
    const bool wasOpen = depth < std::ssize(opened_) && opened_[depth] == term;
    opened_.resize(depth);
    if (!wasOpen) {
        opened_.push_back(term);
    }
    refresh();
    // Once the layout has made room for it.
    QTimer::singleShot(30, this, [this] {
        if (!opened_.empty()) {
            scroller_->verticalScrollBar()->setValue(scroller_->verticalScrollBar()->maximum());
        }
    });
}

void ExplainPanel::refresh() {
    const Inside* inside = playback().inside();
    levels_->setVisible(inside != nullptr);
    notes_->setVisible(inside == nullptr);
    if (inside == nullptr) {
        heading_->setText(tr("Between steps"));
        summary_->setText(tr("Press Step, or the → key, to go inside the next step and see what "
                             "the engine does there."));
        return;
    }
    const Focus focus(playback(), *inside);
    const Phase phase = inside->phase.phase;
    heading_->setText(inside->atPhaseEnd() ? tr("%1: done").arg(titleOf(phase)) : titleOf(phase));

    // At the end of a phase, its outcome comes first and then its most telling event.
    summary_->setText(focus.index != focus.cursor
                          ? plainSentence(wordingOf(inside->entry().event), focus.names)
                          : QString());
    const Working working(inside->phase, focus.index);
    int depth = 0;
    for (const Wording* wording = &working.ofEvent(); wording != nullptr; ++depth) {
        const bool opens =
            depth < std::ssize(opened_) &&
            std::ranges::count(WorkingView::openableIn(working, *wording), opened_[depth]) > 0;
        viewAt(depth).present(working, *wording, focus.names,
                              opens ? std::string_view(opened_[depth]) : "");
        wording = opens ? working.of(opened_[depth]) : nullptr;
    }
    for (int i = 0; i < views_.size(); ++i) {
        views_[i]->setVisible(i < depth);
    }
    emit termsOpened({opened_.begin(), opened_.begin() + (depth - 1)});
}

} // namespace impulselab
