#include "gui/charts/chart_export.h"

#include "gui/canvas/legend.h"
#include "gui/text/words.h"

#include <QPainter>

#include <map>

namespace impulselab {
namespace {

QList<LegendEntry> legendOf(const ChartData& chart) {
    QList<LegendEntry> entries;
    for (const Curve& curve : chart.curves) {
        const bool isBand = curve.isBand();
        if (!curve.label.isEmpty() &&
            (isBand ? curve.fill.style() != Qt::NoBrush : !curve.points.isEmpty())) {
            constexpr std::array glyphs{Glyph::Line, Glyph::Dot, Glyph::Ring, Glyph::Shade};
            entries.append({isBand ? Glyph::Dot : glyphs[static_cast<std::size_t>(curve.drawn)],
                            {colourOf(curve), curve.pen.widthF(), curve.pen.style()},
                            curve.label});
        }
    }
    return entries.size() > 1 && !chart.hasNamedBars() ? entries : QList<LegendEntry>();
}

/// It reads upwards, along the left edge of `area`. Returns the width that it takes.
double paintUpwardTitle(QPainter& painter, const QRectF& area, const QString& title) {
    painter.save();
    painter.setPen(theme::ink());
    painter.setFont(theme::textFont(13));
    painter.translate(area.bottomLeft());
    painter.rotate(-90);
    QRectF taken;
    painter.drawText(QRectF(0, 0, area.height(), area.width()),
                     Qt::AlignTop | Qt::AlignHCenter | Qt::TextWordWrap, title, &taken);
    painter.restore();
    return taken.height() + 6;
}

std::string csvByCount(const ChartData& chart, CsvStyle style) {
    CsvRow heading(style);
    heading.text(chart.across.toStdString());
    std::vector<std::map<double, double>> columns;
    std::map<double, CsvRow> rows;
    const auto addColumn = [&](const QString& title, const QList<QPointF>& points,
                               const QList<double>& values) {
        heading.text(title.toStdString());
        columns.emplace_back();
        for (qsizetype i = 0; i < points.size(); ++i) {
            columns.back()[points[i].x()] = values.value(i, qQNaN());
            rows.try_emplace(points[i].x(), style);
        }
    };
    for (const Curve& curve : chart.curves) {
        QList<double> values;
        std::ranges::transform(curve.points, std::back_inserter(values), &QPointF::y);
        addColumn(QString("%1, %2").arg(chart.title, curve.label), curve.points, values);
        if (!curve.errors.isEmpty()) {
            addColumn(Words::tr("its uncertainty"), curve.points, curve.errors);
        }
    }
    std::string table = heading.line();
    for (auto& [count, row] : rows) {
        row.number(count);
        for (const std::map<double, double>& column : columns) {
            row.number(column.contains(count) ? column.at(count) : qQNaN());
        }
        table += row.line();
    }
    return table;
}

} // namespace

QColor colourOf(const Curve& curve) {
    return !curve.isBand() ? curve.pen.color() : curve.fill.color();
}

PlotFrame paintChart(QPainter& painter, QSize size, const ChartData& chart, Plot& plot) {
    const QRectF page({}, size);
    painter.fillRect(page, theme::paper());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::ink());
    QRectF taken;
    painter.setFont(theme::textFont(16, QFont::DemiBold));
    painter.drawText(page.adjusted(12, 8, -8, 0), Qt::AlignTop | Qt::TextWordWrap, chart.title,
                     &taken);
    painter.setFont(theme::textFont(13));
    for (const QString& line : {chart.caption, chart.note}) {
        if (!line.isEmpty()) {
            painter.drawText(page.adjusted(12, taken.bottom() + 2, -8, 0),
                             Qt::AlignTop | Qt::TextWordWrap, line, &taken);
        }
    }
    painter.drawText(page.adjusted(0, 0, 0, -6), Qt::AlignBottom | Qt::AlignHCenter,
                     chart.hasNamedBars() ? chart.barsStandFor : chart.across);
    const QList<QRectF> legend =
        paintLegend(painter, legendOf(chart), page.adjusted(0, taken.bottom() - 2, 0, 0));
    const QRectF area =
        page.adjusted(8, (legend.isEmpty() ? taken : legend.back()).bottom() + 4, -8, -26);
    const double titleWidth =
        paintUpwardTitle(painter, area, chart.upwards.isEmpty() ? chart.title : chart.upwards);
    return plot.paintInto(painter, area.adjusted(titleWidth, 0, 0, 0));
}

std::string csvOf(const ChartData& chart, CsvStyle style) {
    if (chart.countsAcross) {
        return csvByCount(chart, style);
    }
    std::string table = CsvRow(style)
                            .text(Words::tr("curve").toStdString())
                            .text(chart.across.toStdString())
                            .text(chart.title.toStdString())
                            .line();
    for (const Curve& curve : chart.curves) {
        const std::string name =
            (curve.fillsDownTo >= 0 ? Words::tr("top of %1").arg(curve.label) : curve.label)
                .toStdString();
        for (const QPointF point : chart.across.isEmpty() ? curve.points.mid(0, 1) : curve.points) {
            CsvRow row(style);
            row.text(name);
            table += (chart.across.isEmpty() ? row.text("") : row.number(point.x()))
                         .number(point.y())
                         .line();
        }
    }
    return table;
}

} // namespace impulselab
