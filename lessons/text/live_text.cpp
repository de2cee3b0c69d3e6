#include "lessons/text/live_text.h"

#include "lessons/text/direction_values.h"
#include "lessons/text/display.h"
#include "lessons/text/number_text.h"
#include "lessons/text/pictures.h"
#include "lessons/text/tex.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <algorithm>
#include <functional>

namespace impulselab {

namespace {

const QRegularExpression& linkPattern() {
    static const QRegularExpression pattern(R"(\[([^\[\]]*)\]\(#([^()]*)\))");
    return pattern;
}

void forEachMatch(const QString& text, const QRegularExpression& pattern,
                  const std::function<void(const QRegularExpressionMatch&)>& use) {
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        try {
            use(match);
        } catch (const std::invalid_argument& problem) {
            throw TextError(problem.what(),
                            static_cast<int>(text.left(match.capturedStart()).count('\n')));
        }
    }
}

} // namespace

QStringList LiveText::valuesAt(const Moment& moment) const {
    QStringList words;
    for (const Value& value : values) {
        const double number = value.expression.evaluate(moment);
        const bool isCount =
            value.unit.isEmpty() && number == std::floor(number) && std::abs(number) < 1e15;
        words.append(isCount ? QString::number(number + 0.0, 'f', 0).replace('-', u'−')
                             : formatMeasure(number, value.unit));
    }
    return words;
}

QString LiveText::with(const QStringList& words) const {
    QString text = start;
    for (qsizetype i = 0; i < std::ssize(values); ++i) {
        text +=
            (values[i].isInFormula ? "\\text{" + words[i] + '}' : words[i]) + values[i].textAfter;
    }
    return text;
}

QString LiveText::withoutValues() const {
    QString text = start;
    for (const Value& value : values) {
        text += u'…' + value.textAfter;
    }
    return text;
}

Pointed readPointed(const QString& target, const std::vector<std::string>& bodyNames) {
    const std::string name = target.toStdString();
    if (target.contains(',') && std::ranges::count(bodyNames, unquoted(name)) == 0) {
        return {.place =
                    Vec2{numberIn(target.section(',', 0, 0)), numberIn(target.section(',', 1))}};
    }
    if (meaningNames.contains(name) && std::ranges::count(bodyNames, name) == 0) {
        return {.meaning = meaningNames.at(name)};
    }
    return {.body = findBody(name, bodyNames)};
}

LiveText parseLiveText(const QString& markdown, const std::vector<std::string>& bodyNames) {
    // A single bar sets the unit off; a double one means "or". In {{{a}}}, TeX has the outer
    // braces.
    static const QRegularExpression valuePattern(
        QString(R"(\{\{(?!\{)(?:((?>%1\.|[^{}])*?)(?:(?<!\|)\|([^|{}]*))?(\}\}))?)")
            .arg(quotedNamePattern));
    LiveText text{markdown, {}};
    QString masked = markdown; // With letters where the values were, so that places stay the same.
    std::vector<qsizetype> places;
    qsizetype taken = 0;
    forEachMatch(markdown, valuePattern, [&](const QRegularExpressionMatch& match) {
        if (!match.hasCaptured(3)) {
            throw std::invalid_argument(
                "a live value opens with {{ and never closes; end it with }}");
        }
        (places.empty() ? text.start : text.values.back().textAfter) =
            markdown.mid(taken, match.capturedStart() - taken);
        taken = match.capturedEnd();
        text.values.push_back(
            {Expression(match.captured(1).toStdString(), bodyNames), match.captured(2).trimmed()});
        places.push_back(match.capturedStart());
        for (qsizetype i = places.back(); i < taken; ++i) {
            masked[i] = masked[i] == '\n' ? '\n' : 'x';
        }
    });
    if (!places.empty()) {
        text.values.back().textAfter = markdown.mid(taken);
    }
    forEachMatch(masked, formulaPattern(), [&](const QRegularExpressionMatch& match) {
        parseTex(match.captured(1) + match.captured(2));
        for (auto place = std::ranges::lower_bound(places, match.capturedStart());
             place != places.end() && *place < match.capturedEnd(); ++place) {
            text.values[place - places.begin()].isInFormula = true;
        }
    });
    forEachMatch(masked, linkPattern(), [&](const QRegularExpressionMatch& match) {
        readPointed(match.captured(2), bodyNames);
    });
    return text;
}

QString safeMarkdown(const QString& markdown) {
    static const QRegularExpression risky(
        R"((```[\s\S]*?```|`[^`\n]*`|\\.|<(sub|sup)>[^<\n]*</\2>)(*SKIP)(*FAIL)|(<|!(?=\[)|(?<=[\w)])\*(?=[\w(])))");
    return QString(markdown).replace(risky, R"(\\3)");
}

QString withoutMarkup(const QString& markdown) {
    static const QRegularExpression emphasis(R"(((?<![\w)])\*{1,2}|`)(?=\S)(.+?)(?<=\S)\1)");
    QString text;
    qsizetype taken = 0;
    for (const QRegularExpressionMatch& match : formulaPattern().globalMatch(markdown)) {
        text += markdown.mid(taken, match.capturedStart() - taken);
        taken = match.capturedEnd();
        try {
            text += plainText(parseTex(match.captured(1) + match.captured(2)));
        } catch (const std::invalid_argument&) {
            text += match.captured();
        }
    }
    return QString(text + markdown.mid(taken))
        .replace(picturePattern(), "\\1")
        .simplified()
        .replace(linkPattern(), "\\1")
        .replace(emphasis, "\\2")
        .replace(emphasis, "\\2");
}

} // namespace impulselab
