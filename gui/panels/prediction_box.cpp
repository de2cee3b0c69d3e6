#include "gui/panels/prediction_box.h"

#include "gui/panels/widgets.h"
#include "lessons/number_text.h"

#include <QLineEdit>
#include <QPushButton>

namespace impulselab {
namespace {

/// A button whose text wraps.
class ChoiceButton : public QPushButton {
public:
    explicit ChoiceButton(const QString& markdown) {
        QLabel* text = newMarkdownLabel("prose");
        setMarkdown(*text, markdown);
        text->setAttribute(Qt::WA_TransparentForMouseEvents);
        setLayout(newRow({text}, 8, 0));
        setAccessibleName(markdown);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        withRole(this, "choice");
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
};

QString plainNumber(double value, const QString& unit) {
    return (QLocale().toString(roundedTo(value, 4), 'g', 6) + ' ' + unit).trimmed();
}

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
    box->setAccessibleName(tr("Your prediction"));
    QPushButton* test = newButton(tr("Test it"), "testGuess", "primary");
    QLabel* problem = newLabel(tr("Type a number, such as 2.5."), "wrong");
    inputs_->addWidget(holding(newRow({box, newLabel(answer.unit), test}, 0, 6)));
    inputs_->addWidget(problem);
    problem->hide();

    connect(box, &QLineEdit::returnPressed, test, &QPushButton::click);
    connect(test, &QPushButton::clicked, this, [this, box, problem, unit = answer.unit] {
        const QString typed = box->text().trimmed();
        const std::optional<double> guess =
            readTypedNumber(typed.endsWith(unit) ? typed.chopped(unit.size()) : typed);
        problem->setVisible(!guess);
        if (guess) {
            emit guessed(*guess);
        }
    });
}

void PredictionBox::showGuess(double guess) {
    clearWidgets(*inputs_);
    QLabel* label = newMarkdownLabel("hint");
    setMarkdown(*label,
                tr("You predict: %1")
                    .arg(prediction_.number ? plainNumber(guess, prediction_.number->unit)
                                            : prediction_.choices[static_cast<int>(guess)].text));
    inputs_->addWidget(label);
}

void PredictionBox::showVerdict(const PageRun& run) {
    const double guess = run.guess().value_or(0);
    QString text = run.guessedRight() ? tr("**Right.**") : tr("**Not quite.**");
    if (const std::optional<NumberAnswer>& number = prediction_.number) {
        text += ' ' + tr("You predicted %1. The engine measured %2.")
                          .arg(plainNumber(guess, number->unit),
                               plainNumber(run.measured(), number->unit));
    } else {
        const Choice& chosen = prediction_.choices[static_cast<int>(guess)];
        text += ' ' + tr("You predicted “%1”.").arg(chosen.text) + ' ' + chosen.reply;
        if (!chosen.isRight) {
            text += "\n\n" +
                    tr("The answer: %1.")
                        .arg(std::ranges::find_if(prediction_.choices, &Choice::isRight)->text);
        }
    }
    clearWidgets(*inputs_);
    QLabel* label = named(newMarkdownLabel(run.guessedRight() ? "right" : "wrong"), "verdict");
    setMarkdown(*label, text);
    inputs_->addWidget(label);
}

} // namespace impulselab
