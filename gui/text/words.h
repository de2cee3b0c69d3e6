#pragma once

#include "engine/trace/wording.h"
#include "lessons/number_text.h"

#include <QCoreApplication>

namespace impulselab {

/// Gives tr() to code that is not in a widget.
struct Words {
    Q_DECLARE_TR_FUNCTIONS(Words)
};

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString titleOf(Phase phase);
QString nameOf(BodyId body, const std::vector<std::string>& names);
/// "Mass (kg)", or just the name where there is no unit.
QString withUnit(const QString& name, std::string_view unit);
QString formatVector(Vec2 vector, const QString& unit);

/// The event's sentence, translated and filled in.
QString plainSentence(const Wording& wording, const std::vector<std::string>& names);

/// The same as HTML. Each term has its colour, and is a link whose target is its name.
QString richSentence(const Wording& wording, const std::vector<std::string>& names);

} // namespace impulselab
