#pragma once

#include "engine/playback/expression.h"

#include "engine/trace/wording.h"
#include <QStringList>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace impulselab {

/// Markdown with formulas, and with {{expression | unit}} where a live value belongs.
struct LiveText {
    struct Value {
        Expression expression;
        QString unit;
        bool isInFormula = false;
        QString textAfter{};
    };
    QString start;
    std::vector<Value> values;

    QString at(const Moment& moment) const { return with(valuesAt(moment)); }

    /// Each value in words, with its unit.
    QStringList valuesAt(const Moment& moment) const;

    /// The Markdown with those words in the places of its values.
    QString with(const QStringList& words) const;

    /// What the author wrote, with a blank for each value.
    QString withoutValues() const;
};

/// What a link such as [the ball](#ball) points at on the canvas.
struct Pointed {
    BodyId body = noBody;
    std::optional<Vec2> place{};
    Meaning meaning = Meaning::None; ///< All that is drawn in that colour.

    friend bool operator==(const Pointed&, const Pointed&) = default;
};

/// Takes what follows the '#'. Throws std::invalid_argument.
Pointed readPointed(const QString& target, const std::vector<std::string>& bodyNames);

/// A value, a formula or a link that cannot be read.
struct TextError : std::invalid_argument {
    TextError(const char* cause, int lines) : std::invalid_argument(cause), linesIn(lines) {}
    int linesIn; ///< How many lines below the text's first.
};

/// Throws TextError.
LiveText parseLiveText(const QString& markdown, const std::vector<std::string>& bodyNames);

/// With its formulas on one line, and no marks for links, pictures or emphasis. Every other mark
/// stays. Students' stored answers are matched to questions by these words, so they must not
/// change.
QString withoutMarkup(const QString& markdown);

} // namespace impulselab
