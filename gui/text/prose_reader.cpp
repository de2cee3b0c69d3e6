#include "gui/text/prose_reader.h"

#include "lessons/text/display.h"

#include <algorithm>

namespace impulselab {
namespace {

QString withUnitsJoined(QString text) {
    static const QRegularExpression beforeUnit(R"((?<=\d) (?=(?:[ckm]?m|m?s|kg|k?J|k?N|rad)\b))");
    return text.replace(beforeUnit, "\u00A0").replace("m/s", "m/\u2060s");
}

} // namespace

ProseReader::ProseReader(const Glossary& glossary) {
    QStringList patterns;
    for (const GlossaryEntry& entry : glossary) {
        for (const QString& form : entry.forms) {
            if (!meanings_.contains(form.toLower())) {
                meanings_[form.toLower()] = entry.meaning;
                patterns.append(QRegularExpression::escape(form));
            }
        }
    }
    std::ranges::sort(patterns, std::greater(), &QString::size); // "unit vector" before "vector"
    // The program's name is no use of the word "impulse".
    words_ = QRegularExpression("\\b(?!(?-i)Impulse Lab\\b)(?:" + patterns.join('|') + ")\\b",
                                QRegularExpression::CaseInsensitiveOption |
                                    QRegularExpression::UseUnicodePropertiesOption);
}

MarkdownNode ProseReader::read(const QString& markdown) const {
    MarkdownNode tree = parseMarkdown(markdown);
    QStringList explained;
    prepare(tree, false, explained);
    return tree;
}

void ProseReader::prepare(MarkdownNode& node, bool isInLink, QStringList& explained) const {
    using enum MarkdownNode::Kind;
    std::vector<MarkdownNode> parts;
    for (MarkdownNode& part : node.parts) {
        if (part.kind != Text) {
            const bool isOwnLink = part.kind == Link && part.target.startsWith('#');
            prepare(part, isInLink || isOwnLink, explained);
            if (part.kind == Link && !isOwnLink) {
                std::ranges::move(part.parts, std::back_inserter(parts));
            } else {
                parts.push_back(std::move(part));
            }
            continue;
        }
        const QString text = withUnitsJoined(part.text);
        qsizetype taken = 0;
        if (!isInLink && !meanings_.isEmpty()) {
            for (const QRegularExpressionMatch& word : words_.globalMatch(text)) {
                const QString meaning = meanings_.value(word.captured().toLower());
                if (!explained.contains(meaning)) {
                    explained.append(meaning);
                    parts.push_back({.text = text.mid(taken, word.capturedStart() - taken)});
                    parts.push_back({Link, {}, '?' + meaning, 0, {{.text = word.captured()}}});
                    taken = word.capturedEnd();
                }
            }
        }
        parts.push_back({.text = text.mid(taken)});
    }
    node.parts = std::move(parts);
}

Meaning colourOfLink(const QString& target) {
    const auto found = meaningNames.find(target.mid(1).toStdString());
    return target.startsWith('#') && found != meaningNames.end() ? found->second : Meaning::None;
}

} // namespace impulselab
