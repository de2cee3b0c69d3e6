#include "gui/text/measurement_words.h"

#include "gui/text/words.h"

namespace impulselab {

QString formatEstimate(const Estimate& estimate, const QString& unit) {
    const double doubt = std::max(estimate.uncertainty, 1e-6 * std::abs(estimate.value));
    if (!(doubt > 1e-9) || doubt > 1e6) {
        return formatMeasure(estimate.value, unit);
    }
    // One digit, or two where that digit would be 1 or 2.
    const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(doubt / 3))));
    const auto written = [decimals](double value) {
        return QLocale().toString(value, 'f', decimals).replace('-', u'−');
    };
    return (written(estimate.value) + " ± " + written(doubt) + ' ' + unit)
        .trimmed()
        .replace(' ', QChar::Nbsp);
}

QString restitutionInWords(std::span<const MeasuredPeak> peaks) {
    constexpr std::size_t mostListed = 8;
    if (peaks.size() < 2) {
        return {};
    }
    const Restitution e = restitutionOf(peaks);
    QStringList each;
    for (const Estimate& bounce :
         std::span(e.ofEach).first(std::min(e.ofEach.size(), mostListed))) {
        each.append(formatNumber(bounce.value));
    }
    QString text = Words::tr("e = %1.").arg(formatEstimate(e.overall));
    if (each.size() > 1) {
        const QString list = each.join(QLocale().decimalPoint() == "," ? "; " : ", ");
        text += ' ' + (e.ofEach.size() > mostListed ? Words::tr("The first bounces: %1.")
                                                    : Words::tr("Each bounce: %1."))
                          .arg(list);
    }
    return e.isPoor
               ? text + ' ' +
                     Words::tr("The fit is poor: one e does not describe them. Check the heights.")
               : text;
}

QString findingsInWords(const Measurement& measurement) {
    return (restitutionInWords(measurement.peaks) + ' ' + toQString(measurement.finding)).trimmed();
}

QString doubtsInWords(std::span<const Measurement> measurements) {
    QStringList doubts;
    for (const Measurement& measurement : measurements) {
        doubts.append(toQString(measurement.doubt));
    }
    doubts.removeAll(QString());
    doubts.removeDuplicates();
    return doubts.isEmpty() ? QString()
                            : Words::tr("This result may be wrong. %1").arg(doubts.join(' '));
}

QString peaksLeftOutInWords(std::size_t count) {
    return count == 0 ? QString()
                      : Words::tr("Some clear peaks were left out (%1), because they do not follow "
                                  "on from these bounces.")
                            .arg(count);
}

} // namespace impulselab
