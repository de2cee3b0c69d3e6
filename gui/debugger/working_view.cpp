#include "gui/debugger/working_view.h"

#include "gui/debugger/formula_view.h"
#include "gui/text/words.h"
#include "gui/theme/theme.h"
#include "gui/widgets/widgets.h"

#include <QRegularExpression>

namespace impulselab {
namespace {

QString linkTo(const Term& term, bool isOpen) {
    const QString symbol = toQString(term.symbol);
    return QString(R"(<a href="%1" style="color:%2">%3&nbsp;%4<sub>%5</sub></a>)")
        .arg(toQString(term.name), theme::accent().name(), isOpen ? "▾" : "▸",
             symbol.section('_', 0, 0), symbol.section('_', 1));
}

} // namespace

WorkingView::WorkingView(const char* sentenceName, QWidget* parent)
    : QWidget(parent), sentence_(named(newLabel({}, "prose"), sentenceName)),
      formulas_(new FormulaView), links_(named(newLabel({}, "caption"), "termLinks")) {
    sentence_->setTextFormat(Qt::RichText);
    links_->setTextFormat(Qt::RichText);
    links_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    links_->setAccessibleName(tr("Terms to work out"));
    for (QLabel* label : {sentence_, links_}) {
        connect(label, &QLabel::linkHovered, this,
                [this](const QString& term) { formulas_->lightTerm(term.toStdString()); });
        connect(label, &QLabel::linkActivated, this,
                [this](const QString& term) { emit termClicked(term.toStdString()); });
    }
    connect(formulas_, &FormulaView::termLit, this, &WorkingView::termLit);
    connect(formulas_, &FormulaView::termClicked, this, &WorkingView::termClicked);
    setLayout(newColumn({sentence_, formulas_, links_}, 0, 2));
}

std::vector<std::string> WorkingView::openableIn(const Working& working, const Wording& wording) {
    static const QRegularExpression inSentence(R"(\{(\w+)\})");
    static const QRegularExpression inFormula(R"((\w+))");
    std::vector<std::string> terms;
    const auto addFrom = [&](const QRegularExpression& pattern, std::string_view text) {
        for (const QRegularExpressionMatch& match : pattern.globalMatch(toQString(text))) {
            const std::string name = match.captured(1).toStdString();
            if (const Wording* own = working.of(name);
                own != nullptr && own != &wording && std::ranges::count(terms, name) == 0) {
                terms.push_back(name);
            }
        }
    };
    for (const Formula& formula : wording.formulas) {
        addFrom(inFormula, formula.expression);
    }
    addFrom(inSentence, wording.sentence);
    return terms;
}

void WorkingView::present(const Working& working, const Wording& wording,
                          const std::vector<std::string>& names, std::string_view opened) {
    const std::vector<std::string> openable = openableIn(working, wording);
    sentence_->setText(richSentence(wording, names));
    formulas_->setWording(wording, openable);
    working_ = working;
    QStringList links;
    for (const std::string& term : openable) {
        links.append(linkTo(*wording.find(term), term == opened));
    }
    links_->setText(tr("Work out: %1").arg(links.join(" &nbsp; ")));
    links_->setVisible(!links.isEmpty());
}

} // namespace impulselab
