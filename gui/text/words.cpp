#include "gui/text/words.h"

#include "gui/theme/theme.h"

namespace impulselab {
namespace {

QString textOf(const Term& term, const std::vector<std::string>& names) {
    if (const auto* number = std::get_if<double>(&term.value)) {
        return formatMeasure(*number, toQString(term.unit));
    }
    if (const auto* vector = std::get_if<Vec2>(&term.value)) {
        return formatVector(*vector, toQString(term.unit));
    }
    if (const auto* body = std::get_if<BodyRef>(&term.value)) {
        return nameOf(body->id, names);
    }
    const auto* count = std::get_if<std::int64_t>(&term.value);
    return count != nullptr ? QString::number(*count) : QString();
}

QString translated(const Wording& wording) {
    return QCoreApplication::translate("Event", wording.sentence);
}

} // namespace

QString titleOf(Phase phase) {
    const std::array titles{Words::tr("Bounds"),  Words::tr("Broad"),  Words::tr("Narrow"),
                            Words::tr("Impacts"), Words::tr("Forces"), Words::tr("Solve"),
                            Words::tr("Move"),    Words::tr("Correct")};
    return titles[static_cast<std::size_t>(phase)];
}

QString nameOf(BodyId body, const std::vector<std::string>& names) {
    constexpr qsizetype longest = 40;
    const QString name =
        body == noBody ? Words::tr("the world") : QString::fromStdString(names[body]);
    return name.size() > longest ? name.left(longest) + "…" : name;
}

QString withUnit(const QString& name, std::string_view unit) {
    return unit.empty() ? name : QString("%1 (%2)").arg(name, toQString(unit));
}

QString formatVector(Vec2 vector, const QString& unit) {
    // Where the comma is the decimal mark, it cannot also part the two numbers.
    const QString x = formatNumber(vector.x);
    const QString between = QLocale().decimalPoint() == "," ? ";\u00A0" : ",\u00A0";
    return '(' + x + between + formatNumber(vector.y) + ')' + formatMeasure(0, unit).mid(1);
}

QString plainSentence(const Wording& wording, const std::vector<std::string>& names) {
    return QString::fromStdString(
        fillIn(translated(wording).toStdString(), wording,
               [&](const Term& term) { return textOf(term, names).toStdString(); }));
}

QString richSentence(const Wording& wording, const std::vector<std::string>& names) {
    return QString::fromStdString(
        fillIn(translated(wording).toHtmlEscaped().toStdString(), wording, [&](const Term& term) {
            return QString(
                       R"(<a href="%1" style="color:%2; font-weight:600; text-decoration:none">%3</a>)")
                .arg(toQString(term.name), theme::colourOf(term.meaning).name(),
                     textOf(term, names).toHtmlEscaped())
                .toStdString();
        }));
}

} // namespace impulselab
