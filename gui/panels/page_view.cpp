#include "gui/panels/page_view.h"

#include "engine/scene/property_path.h"
#include "gui/panels/prediction_box.h"
#include "gui/panels/value_slider.h"
#include "gui/panels/widgets.h"

#include <QPushButton>

namespace impulselab {

PageView::PageView(const Page& page, Session& session, QWidget* parent)
    : QWidget(parent), session_(session), run_(page),
      text_(named(newMarkdownLabel("prose"), "pageText")),
      hint_(named(newMarkdownLabel("hint"), "hint")), help_(newHelpRow()),
      conclusion_(named(newMarkdownLabel(page.task ? "right" : "prose"), "conclusion")) {
    auto* column = newColumn({named(newLabel(page.title, "title"), "pageTitle"), text_}, 0, 12);
    column->setContentsMargins(16, 4, 16, 12);
    for (const Slider& slider : page.sliders) {
        column->addWidget(newSlider(slider));
    }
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
    help_->setVisible(page.task || !page.hints.isEmpty());
}

void PageView::start() {
    session_.open(run_.setup());
    session_.setStepSize(run_.page().stepSize.value_or(StepSize::Phase));
    const auto showText = [this] {
        setMarkdown(*text_, run_.page().text.at(session_.playback().moment()));
    };
    connect(&session_, &Session::changed, this, showText);
    connect(&session_, &Session::advanced, this, &PageView::observe);
    showText();
    if (run_.setup().stop && !run_.awaitsPrediction()) {
        session_.play();
    }
}

QWidget* PageView::newSlider(const Slider& slider) {
    Scene scene = run_.setup().scene;
    auto* widget = new ValueSlider(slider.label, findProperty(scene, slider.path).info,
                                   {slider.min, slider.max});
    widget->setValue(run_.valueOf(slider));
    connect(widget, &ValueSlider::chosen, this, [this, &slider](double value) {
        run_.set(slider, value);
        replay();
    });
    sliders_.append(widget);
    return widget;
}

QWidget* PageView::newHelpRow() {
    QPushButton* hint = newButton(tr("Hint"), "hintButton");
    QPushButton* solve = newButton(tr("Show me"), "showMe");
    connect(hint, &QPushButton::clicked, this, [this, hint] {
        showNextHint();
        hint->setText(tr("Another hint"));
        hint->setVisible(hintsShown_ < run_.page().hints.size());
    });
    connect(solve, &QPushButton::clicked, this, &PageView::showSolution);
    auto* row = newRow({hint, solve}, 0, 6);
    row->addStretch();
    QWidget* help = holding(row);
    hint->setVisible(!run_.page().hints.isEmpty());
    solve->setVisible(run_.page().task.has_value());
    return help;
}

void PageView::predict(double guess) {
    run_.predict(guess);
    prediction_->showGuess(guess);
    help_->hide();
    emit predicted();
    replay();
}

void PageView::showNextHint() {
    setMarkdown(*hint_, run_.page().hints.mid(0, ++hintsShown_).join("\n\n"));
    hint_->show();
    emit revealed(help_);
}

void PageView::showSolution() {
    run_.applySolution();
    for (int i = 0; i < sliders_.size(); ++i) {
        sliders_[i]->setValue(run_.valueOf(run_.page().sliders[i]));
    }
    replay();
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
        prediction_->showVerdict(run_);
    }
    setMarkdown(*conclusion_,
                (run_.page().task ? tr("**Done.**") + ' ' : QString()) + run_.conclusion());
    conclusion_->show();
    hint_->hide();
    help_->hide();
    emit concluded();
    emit revealed(conclusion_);
}

} // namespace impulselab
