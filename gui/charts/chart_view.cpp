#include "gui/charts/chart_view.h"

#include "gui/canvas/legend.h"
#include "gui/charts/readout.h"
#include "gui/theme/look.h"
#include "gui/widgets/export_button.h"
#include "gui/widgets/widgets.h"

#include <QMenu>
#include <QPainter>
#include <QTextDocument>

namespace impulselab {
namespace {

QColor colourOf(const Curve& curve) {
    return curve.fillsDownTo == Curve::unfilled ? curve.pen.color() : curve.fill.color();
}

/// Colour is never the only mark of a curve.
QString glyphOf(const Curve& curve) {
    if (curve.fillsDownTo != Curve::unfilled) {
        return curve.fill.style() == Qt::SolidPattern ? "■" : "▩";
    }
    if (curve.pen.style() == Qt::SolidLine) {
        return "━━";
    }
    return curve.pen.style() == Qt::DotLine ? "┉┉" : "╍╍";
}

/// A line may otherwise break in the middle of "m/s".
QString withUnitsWhole(QString text) {
    return text.replace('/', "/\u2060");
}

} // namespace

ChartView::ChartView(Plot::Scale vertical, QWidget* parent)
    : QWidget(parent), title_(named(newLabel({}, "heading"), "chartTitle")),
      heading_(newRow({title_}, 0, 2)), plot_(new Plot(vertical)),
      legend_(named(newLabel({}, "legend"), "legend")), across_(newLabel({}, "legend")),
      export_(
          new ExportButton({[this](QPainter& painter, QSize size) { paintFigure(painter, size); },
                            [this](CsvStyle style) { return csv(style); }})) {
    title_->setMinimumWidth(1);
    heading_->setStretchFactor(title_, 1);
    heading_->addWidget(export_);
    legend_->setTextFormat(Qt::RichText);
    legend_->setTextInteractionFlags(Qt::LinksAccessibleByMouse);
    across_->setWordWrap(false);
    across_->setAlignment(Qt::AlignTop);

    auto* footing = newRow({legend_, across_}, 0, 6);
    footing->setStretchFactor(legend_, 1);
    auto* column = newColumn({plot_}, 0, 0);
    column->setContentsMargins(10, 2, 8, 3);
    column->setStretchFactor(plot_, 1);
    column->insertLayout(0, heading_);
    column->addLayout(footing);
    setLayout(column);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(
        legend_, &QLabel::linkActivated, this,
        [this](const QString& index) { toggle(index.toInt()); }, Qt::QueuedConnection);
    plot_->setFocusPolicy(Qt::TabFocus);
    followLook(this, [this] { showLegend(); });
}

void ChartView::dropControls() {
    export_->hide();
    showLegend();
}

void ChartView::describeAt(double across) {
    plot_->setAccessibleDescription(readoutOf(visibleData(), {across, 0}, {1, 1}).join(". "));
}

void ChartView::addControl(QWidget* control) {
    heading_->insertWidget(heading_->count() - 1, control);
}

void ChartView::setData(const ChartData& chart) {
    data_ = chart;
    title_->setText(withUnitsWhole(chart.title));
    title_->setToolTip(Qt::convertFromPlainText(chart.title, Qt::WhiteSpaceNormal));
    plot_->setAccessibleName(chart.title);
    across_->setText(chart.across);
    plot_->setData(visibleData());
    showLegend();
}

void ChartView::toggle(int curve) {
    if (curve < data_.curves.size() && !toggled_.remove(data_.curves[curve].label)) {
        toggled_.insert(data_.curves[curve].label);
    }
    setData(ChartData(data_));
    emit legendToggled();
}

void ChartView::addToggles(QMenu& menu) {
    for (int i = 0; i < data_.curves.size(); ++i) {
        QAction* action = menu.addAction(QString(data_.curves[i].label).replace('&', "&&"), this,
                                         [this, i] { toggle(i); });
        action->setCheckable(true);
        action->setChecked(isShown(data_.curves[i]));
    }
}

ChartData ChartView::withoutHidden(ChartData chart) const {
    for (Curve& curve : chart.curves) {
        if (!isShown(curve) && curve.fillsDownTo == Curve::unfilled) {
            curve.points.clear();
        } else if (!isShown(curve)) {
            curve.fill = Qt::NoBrush; // The band above it still needs its edge.
        }
    }
    return chart;
}

void ChartView::showLegend() {
    QStringList entries;
    for (int i = 0; i < data_.curves.size(); ++i) {
        const Curve& curve = data_.curves[i];
        if (const bool shown = isShown(curve);
            !curve.label.isEmpty() && (shown || !export_->isHidden())) {
            entries.append(
                QString("<a href='%1' style='text-decoration:none; color:%2'><span "
                        "style='color:%3'>%4</span>&nbsp;%5</a>")
                    .arg(QString::number(i), (shown ? theme::ink() : theme::softInk()).name(),
                         (shown ? colourOf(curve) : theme::softInk()).name(),
                         shown ? glyphOf(curve) : QString("□"),
                         withUnitsWhole(curve.label).toHtmlEscaped().replace(' ', "&nbsp;")));
        }
    }
    legend_->setText(entries.join("&nbsp; "));
}

void ChartView::paintFigure(QPainter& painter, QSize size) {
    const QRectF page({}, size);
    painter.fillRect(page, theme::paper());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::ink());
    painter.setFont(theme::textFont(16, QFont::DemiBold));
    painter.drawText(page.adjusted(12, 8, 0, 0), Qt::AlignTop, data_.title);
    painter.setFont(theme::textFont(13));
    painter.drawText(page.adjusted(0, 0, 0, -6), Qt::AlignBottom | Qt::AlignHCenter, data_.across);

    QList<LegendEntry> entries;
    for (const Curve& curve : data_.curves) {
        if (isShown(curve) && !curve.label.isEmpty()) {
            const bool isLine = curve.fillsDownTo == Curve::unfilled;
            entries.append({isLine ? Glyph::Line : Glyph::Dot,
                            {colourOf(curve), curve.pen.widthF(), curve.pen.style()},
                            curve.label});
        }
    }
    const QList<QRectF> legend = paintLegend(painter, entries, page.adjusted(0, 26, 0, 0));
    drawForWidth(2 * size.width());
    plot_->paintInto(painter,
                     page.adjusted(8, legend.isEmpty() ? 34 : legend.back().bottom() + 4, -8, -26));
    drawForWidth(plot_->width());
}

/// A row for each point, since curves need not share their moments. A band gives its top edge.
std::string ChartView::csv(CsvStyle style) {
    const ChartData chart = dataToExport();
    std::string table = CsvRow(style)
                            .text(tr("curve").toStdString())
                            .text(chart.across.toStdString())
                            .text(chart.title.toStdString())
                            .line();
    for (const Curve& curve : chart.curves) {
        const std::string name =
            (curve.fillsDownTo >= 0 ? tr("top of %1").arg(curve.label) : curve.label).toStdString();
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
