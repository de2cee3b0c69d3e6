#pragma once

#include "lessons/model/lesson.h"
#include "lessons/text/markdown.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

namespace impulselab {

/// Turns a lesson's Markdown into the tree that the window, the worksheet and the web page show.
/// A number stays on one line with its unit. The only links are the lesson's own: "#..." points at
/// the canvas, and "?..." holds the meaning of a glossary word, at its first use.
class ProseReader {
public:
    explicit ProseReader(const Glossary& glossary = {});

    MarkdownNode read(const QString& markdown) const;

private:
    void prepare(MarkdownNode& node, bool isInLink, QStringList& explained) const;

    QHash<QString, QString> meanings_;
    QRegularExpression words_;
};

/// The colour that a link such as "#velocity" takes; none for any other.
Meaning colourOfLink(const QString& target);

} // namespace impulselab
