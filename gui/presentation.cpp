#include "gui/presentation.h"

#include "engine/playback/expression.h"
#include "gui/text/words.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace impulselab {

Presentation Presentation::of(const Scene& scene) {
    const QJsonObject given =
        QJsonDocument::fromJson(QByteArray::fromStdString(scene.presentation)).object();
    Presentation presentation{.plays = given["play"].toBool()};
    const QJsonArray charts = given["charts"].toArray();
    for (int i = 0; i < charts.size() && i < std::ssize(presentation.charts); ++i) {
        const auto kind = static_cast<std::size_t>(
            std::ranges::find(chartKindNames, charts[i].toString().toLower().toStdString()) -
            chartKindNames.begin());
        if (kind < chartKindNames.size()) {
            presentation.charts[i] = static_cast<ChartKind>(kind);
        } else {
            presentation.problem = Words::tr("presentation.charts: no chart is named \"%1\"")
                                       .arg(charts[i].toString());
        }
    }
    try {
        if (given.contains("theory")) {
            presentation.theory =
                quantityFor(given["theory"].toString().toStdString(), bodyNames(scene)).name;
        }
    } catch (const std::invalid_argument& problem) {
        presentation.problem = QString("presentation.theory: ") + problem.what();
    }
    return presentation;
}

} // namespace impulselab
