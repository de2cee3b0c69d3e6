#include "gui/course/prediction_box.h"

#include "gui/widgets/prose.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"
#include "lessons/text/number_text.h"
#include "lessons/text/typed_units.h"

#include <QLineEdit>
#include <QPushButton>

namespace impulselab {
namespace {

/// A button whose text wraps.
class ChoiceButton : public QPushButton {
public:
    explicit ChoiceButton(const QString& markdown) {
        auto* text = new Prose("prose");
        text->setAttribute(Qt::WA_TransparentForMouseEvents);
        text->setMarkdown(markdown);
        setLayout(newRow({text}, 7, 0));
        setAccessibleName(text->text());
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        withRole(this, "choice");
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
};

} // namespace

PredictionBox::PredictionBox(const Prediction& prediction, QWidget* parent)
    : QWidget(parent), prediction_(prediction), inputs_(newColumn({}, 0, 6)) {
    setLayout(inputs_);
    if (prediction.number) {
        addNumberBox(*prediction.number);
    } else {
        addChoices();
    }
}

void PredictionBox::addChoices() {
    for (int index = 0; index < prediction_.choices.size(); ++index) {
        auto* button = named(new ChoiceButton(prediction_.choices[index].text), "choice");
        connect(button, &QPushButton::clicked, this, [this, index] { emit guessed(index); });
        inputs_->addWidget(button);
    }
}

void PredictionBox::addNumberBox(const NumberAnswer& answer) {
    auto* box = named(new QLineEdit, "numberGuess");
    box->setPlaceholderText(tr("Your prediction"));
    box->setAccessibleName(box->placeholderText());
    box->setAccessibleDescription(answer.unit);
    box->setCursorPosition(0); // Or the first focus moves it, and Orca then does not name the box.
    QPushButton* test = newButton(tr("Test it"), "testGuess", "primary");
    QLabel* problem =
        named(newLabel(answer.unit.isEmpty()
                           ? tr("Type a number with no unit, such as 2.5.")
                           : tr("Type a number in %1, such as 2.5 or 2.5 %1.").arg(answer.unit),
                       "wrong"),
              "guessProblem");
    inputs_->addWidget(holding(newRow({box, newLabel(answer.unit), test}, 0, 6)));
    inputs_->addWidget(problem);
    problem->hide();

    connect(box, &QLineEdit::returnPressed, test, &QPushButton::click);
    connect(test, &QPushButton::clicked, this, [this, box, problem, unit = answer.unit] {
        const std::optional<double> guess = readTypedMeasure(box->text(), unit);
        problem->setVisible(!guess);
        if (guess) {
            emit guessed(*guess);
        } else {
            announce(*this, problem->text());
        }
    });
}

void PredictionBox::showGuess(double guess) {
    showInstead(tr("You predict: %1").arg(prediction_.textOf(guess)), "hint");
}

void PredictionBox::showWaiting() {
    showInstead(tr("Watch what happens."), "hint");
}

void PredictionBox::showVerdict(const PageRun& run, bool answerWasShown) {
    const double guess = run.guess().value_or(0);
    const QString answer = prediction_.textOf(
        prediction_.number ? roundedTo(run.measured(), usualDigits) : prediction_.rightGuess());
    const QString reply =
        prediction_.number ? QString() : prediction_.choices[static_cast<int>(guess)].reply;
    if (answerWasShown) {
        showInstead(tr("**The answer:** %1.").arg(answer) + ' ' + reply, "hint");
        return;
    }
    QString text = (run.guessedRight() ? tr("**Right.**") : tr("**Not quite.**")) + ' ';
    if (prediction_.number) {
        text += tr("You predicted %1. The simulation measured %2.")
                    .arg(prediction_.textOf(guess), answer);
    } else {
        text += tr("You predicted “%1”.").arg(prediction_.textOf(guess)) + ' ' + reply;
        text += run.guessedRight() ? QString() : "\n\n" + tr("**The answer:** %1.").arg(answer);
    }
    showInstead(text, run.guessedRight() ? "right" : "wrong");
}

void PredictionBox::showInstead(const QString& markdown, const char* role) {
    clearWidgets(*inputs_);
    auto* prose = named(new Prose(role), "verdict");
    prose->setMarkdown(markdown);
    inputs_->addWidget(prose);
    setAccessibleDescription(prose->text());
}

} // namespace impulselab
