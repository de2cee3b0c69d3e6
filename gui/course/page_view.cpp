#include "gui/course/page_view.h"

#include "gui/canvas/canvas.h"
#include "gui/course/page_controls.h"
#include "gui/course/prediction_box.h"
#include "gui/course/prose.h"
#include "gui/panels/widgets.h"
#include "gui/text/words.h"

#include <QObject>
#include <QPushButton>
#include <QString>
#include <optional>

namespace impulselab {

PageView::PageView(const Page& page, const Glossary& glossary, Session& session, Canvas& canvas,
                   QWidget* parent)
    : QWidget(parent), session_(session), canvas_(canvas), run_(page),
      handles_(session, run_, std::bind_front(&PageView::moveHandle, this), [this] { replay(); }),
      text_(newProse("pageText", "prose", glossary)), controls_(new PageControls(run_)),
      hint_(newProse("hint", "hint", {})), help_(newHelpRow()),
      conclusion_(newProse("conclusion", page.task ? "right" : "prose", glossary)) {
    auto* column =
        newColumn({named(newLabel(page.title, "title"), "pageTitle"), text_, controls_}, 0, 10);
    column->setContentsMargins(16, 4, 16, 6);
    if (page.prediction) {
        prediction_ = new PredictionBox(*page.prediction);
        connect(prediction_, &PredictionBox::guessed, this, &PageView::predict);
        column->addWidget(prediction_);
    }
    for (QWidget* widget : std::initializer_list<QWidget*>{hint_, help_, conclusion_}) {
        column->addWidget(widget);
    }
    column->addStretch();
    setLayout(column);
    hint_->hide();
    conclusion_->hide();
    help_->setVisible(page.asks());

    // They would change the question, so they wait until it is answered.
    controls_->setVisible(!page.prediction && controls_->layout()->count() > 0);
    connect(controls_, &PageControls::changed, this, &PageView::replay);
    connect(controls_, &PageControls::refused, &session, &Session::notice);
}

PageView::~PageView() {
    canvas_.setTool(nullptr);
    canvas_.pointAt({});
    for (QObject* child : findChildren<Prose*>()) {
        child->blockSignals(true); // Losing the focus would call back into what is gone.
    }
    controls_->blockSignals(true);
}

void PageView::start() {
    session_.open(run_.setup());
    session_.setStepSize(run_.page().stepSize.value_or(StepSize::Phase));
    const auto showText = [this] {
        text_->setMarkdown(run_.page().text.at(session_.playback().moment()));
    };
    connect(&session_, &Session::changed, this, showText);
    connect(&session_, &Session::advanced, this, &PageView::observe);
    showText();
    if (run_.awaitsPrediction()) {
        return;
    }
    canvas_.setTool(run_.page().handles.empty() ? nullptr : &handles_);
    if (run_.setup().stop) {
        session_.play();
    }
}

Prose* PageView::newProse(const char* name, const char* role, const Glossary& glossary) {
    auto* prose = named(new Prose(role, glossary), name);
    connect(prose, &Prose::pointed, this, [this](const QString& target) {
        try {
            canvas_.pointAt(readPointed(target, session_.playback().names()));
        } catch (const std::invalid_argument&) {
            canvas_.pointAt({});
        }
    });
    return prose;
}

QWidget* PageView::newHelpRow() {
    QPushButton* hint = newButton(tr("Hint"), "hintButton");
    QPushButton* solve = newButton(tr("Show me"), "showMe");
    connect(hint, &QPushButton::clicked, this, [this, hint] {
        showNextHint();
        hint->setText(tr("Another hint"));
        hint->setVisible(hintsShown_ < run_.page().hints.size());
    });
    connect(solve, &QPushButton::clicked, this, &PageView::showAnswer);
    auto* row = newRow({hint, solve}, 0, 6);
    row->addStretch();
    QWidget* help = holding(row);
    hint->setVisible(!run_.page().hints.isEmpty());
    return help;
}

void PageView::moveHandle(const Draggable& handle, const PropertyValue& value) {
    try {
        run_.set(handle, value);
        controls_->refresh();
        session_.pause();
        session_.restart(run_.setup());
    } catch (const SceneError& problem) {
        emit session_.notice(asSentence(problem.what()));
    }
}

void PageView::predict(double guess) {
    if (const std::optional<Prediction>& prediction = run_.page().prediction) {
        emit achieved([&](PageRecord& record) {
            record.prediction = withoutMarkup(prediction->textOf(guess));
            record.wasRight = prediction->accepts(guess);
        });
        testPrediction(guess);
        prediction_->showGuess(guess);
    }
}

void PageView::testPrediction(double guess) {
    run_.predict(guess);
    canvas_.setFocus(); // Or the focus would fall on "Back" when the choices go.
    hint_->hide();
    help_->hide();
    emit unlocked();
    replay();
}

void PageView::showAnswer() {
    answerWasShown_ = true;
    emit achieved([](PageRecord& record) { record.wasShown = true; });
    if (const std::optional<Prediction>& prediction = run_.page().prediction) {
        testPrediction(prediction->rightGuess());
        prediction_->showWaiting();
    } else {
        run_.applySolution();
        controls_->refresh();
        replay();
    }
}

void PageView::showNextHint() {
    hint_->setMarkdown(run_.page().hints.mid(0, ++hintsShown_).join("\n\n"));
    hint_->show();
    emit achieved(
        [this](PageRecord& record) { record.hints = std::max(record.hints, hintsShown_); });
    emit revealed(help_);
}

void PageView::replay() {
    session_.restart(run_.setup());
    if (run_.setup().stop && !run_.awaitsPrediction()) {
        session_.play();
    }
}

void PageView::observe(bool arrived) {
    if (run_.isConcluded()) {
        return;
    }
    run_.observe(session_.playback().moment(), arrived);
    if (!run_.isConcluded()) {
        return;
    }
    if (prediction_ != nullptr) {
        prediction_->showVerdict(run_, answerWasShown_);
        controls_->setVisible(controls_->layout()->count() > 0);
        canvas_.setTool(run_.page().handles.empty() ? nullptr : &handles_);
    } else {
        emit achieved([](PageRecord& record) { record.solved = true; });
    }
    if (help_->isAncestorOf(focusWidget())) {
        canvas_.setFocus();
    }
    conclusion_->setMarkdown((run_.page().task ? tr("**Done.**") + ' ' : QString()) +
                             run_.conclusion());
    conclusion_->show();
    hint_->hide();
    help_->hide();
    emit concluded();
    emit revealed(conclusion_);
}

} // namespace impulselab
