#include "lessons/text/live_text.h"

#include "lessons/text/direction_values.h"
#include "lessons/text/display.h"
#include "lessons/text/markdown.h"
#include "lessons/text/number_text.h"
#include "lessons/text/tex.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <algorithm>
#include <functional>

namespace impulselab {

namespace {

/// What `read` throws becomes an error of the line that `place` is on.
void readAt(const QString& text, qsizetype place, const std::function<void()>& read) {
    try {
        read();
    } catch (const std::invalid_argument& problem) {
        throw TextError(problem.what(), static_cast<int>(text.left(place).count('\n')));
    }
}

/// Whether a link's words end at that place, as opposed to a stray bracket.
bool endsWordsOfLink(const QString& text, qsizetype place) {
    const QStringView before = QStringView(text).left(place);
    return before.mid(before.lastIndexOf(']') + 1).contains('[');
}

std::optional<QString> formulaInWords(const MarkdownNode& landmark) {
    try {
        return landmark.isFormula() ? std::optional(plainText(parseTex(landmark.text)))
                                    : std::nullopt;
    } catch (const std::invalid_argument&) {
        return std::nullopt;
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
    const auto readValue = [&](const QRegularExpressionMatch& match) {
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
    };
    for (const QRegularExpressionMatch& match : valuePattern.globalMatch(markdown)) {
        readAt(markdown, match.capturedStart(), [&] { readValue(match); });
    }
    if (!places.empty()) {
        text.values.back().textAfter = markdown.mid(taken);
    }
    for (const MarkdownNode& landmark : landmarksIn(masked)) {
        if (landmark.isFormula()) {
            readAt(masked, landmark.start, [&] { parseTex(landmark.text); });
            for (auto place = std::ranges::lower_bound(places, landmark.start);
                 place != places.end() && *place < landmark.end; ++place) {
                text.values[place - places.begin()].isInFormula = true;
            }
        } else if (landmark.kind == MarkdownNode::Kind::Link &&
                   endsWordsOfLink(masked, landmark.start - 2)) {
            readAt(masked, landmark.start, [&] { readPointed(landmark.target.mid(1), bodyNames); });
        }
    }
    return text;
}

QString withoutMarkup(const QString& markdown) {
    static const QRegularExpression link(R"(\[([^\[\]]*)\]\(#[^()]*\))");
    static const QRegularExpression emphasis(R"(((?<![\w)])\*{1,2}|`)(?=\S)(.+?)(?<=\S)\1)");
    const auto wordsFor = [](const MarkdownNode& landmark) {
        return landmark.kind == MarkdownNode::Kind::Picture
                   ? withLandmarksReplaced(landmark.text, formulaInWords)
                   : formulaInWords(landmark);
    };
    return withLandmarksReplaced(markdown, wordsFor)
        .simplified()
        .replace(link, "\\1")
        .replace(emphasis, "\\2")
        .replace(emphasis, "\\2");
}

} // namespace impulselab
