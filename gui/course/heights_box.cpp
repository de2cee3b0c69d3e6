#include "gui/course/heights_box.h"

#include "engine/measurement/conversion.h"
#include "engine/measurement/peak_lists.h"
#include "engine/measurement/units.h"
#include "gui/text/measurement_words.h"
#include "gui/text/words.h"
#include "gui/user/user_folder.h"
#include "gui/widgets/widgets.h"

#include <QLineEdit>
#include <QRegularExpression>

namespace impulselab {
namespace {

constexpr const char* heightsKey = "course/heights";
constexpr double centimetre = 0.01;

std::vector<MeasuredPeak> peaksTyped(const QString& text) {
    // On one line, a comma with a space after it parts two numbers, and a unit stays with its own.
    static const QRegularExpression between(R"([\s;]*[,;]\s+|;|\s+(?![cm]*m\b))");
    const TableFile read =
        parseTable(("height\n" + text.trimmed().replace(between, "\n")).toStdString(), "");
    const Table& table = read.columns;
    // A table may end in a footnote, but here every number is meant as a height.
    if (!read.notices.empty()) {
        throw DataError(
            Words::tr("type only the heights, with a space between them").toStdString());
    }
    const Unit* unit = unitNamed(table.front().unit);
    const Conversion toMetres{.scale =
                                  unit != nullptr && unit->base == "m" ? unit->size : centimetre};
    if (table.size() > 1) {
        throw DataError(Words::tr("put a space between one height and the next").toStdString());
    }
    std::vector<MeasuredPeak> peaks = toMetres.of(peaksIn(table, 0));
    if (peaks.front().height < 0.1 || peaks.front().height > 3) {
        throw DataError(
            Words::tr(
                "drop the ball from between 10 cm and 300 cm, and give its heights in centimetres")
                .toStdString());
    }
    return peaks;
}

} // namespace

HeightsBox::HeightsBox(std::vector<MeasuredPeak> samples)
    : samples_(std::move(samples)), peaks_(samples_), box_(named(new QLineEdit, "ownHeights")),
      result_(named(newLabel({}), "ownRestitution")) {
    QStringList heights;
    for (const MeasuredPeak& peak : samples_) {
        heights.append(editableNumber(peak.height / centimetre, 6));
    }
    QLabel* title = newLabel(tr("Your heights in cm, from the drop on"));
    title->setBuddy(box_);
    box_->setPlaceholderText(heights.join("  "));
    box_->setText(userSettings().value(heightsKey).toString());
    box_->setMaxLength(500);
    setLayout(newColumn({title, box_, result_}, 0, 4));
    readTyped();
    connect(box_, &QLineEdit::editingFinished, this, [this] {
        userSettings().setValue(heightsKey, box_->text());
        if (readTyped()) {
            emit changed();
        }
    });
}

/// Returns whether the peaks are now others.
bool HeightsBox::readTyped() {
    const std::vector<MeasuredPeak> before = peaks_;
    const bool isOwn = !box_->text().trimmed().isEmpty();
    try {
        peaks_ = isOwn ? peaksTyped(box_->text()) : samples_;
        result_->setText((isOwn ? "" : tr("Made-up heights:") + ' ') + restitutionInWords(peaks_));
        changeRole(*result_, "caption");
    } catch (const DataError& problem) {
        static const QRegularExpression place(R"(^line \d+, column \d+: )");
        result_->setText(asSentence(QString(problem.what()).remove(place)));
        changeRole(*result_, "wrong");
    }
    return peaks_ != before;
}

} // namespace impulselab
