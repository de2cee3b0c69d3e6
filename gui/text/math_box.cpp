#include "gui/text/math_box.h"

#include "gui/theme/theme.h"

#include <QFontMetricsF>
#include <QPainter>

namespace impulselab {
namespace {

/// The height of a minus sign above the baseline, which fractions and vectors are centred on.
constexpr double axisHeight = 5;

} // namespace

MathBox::MathBox(const QString& text, const QFont& font, const QColor& colour)
    : width_(QFontMetricsF(font).horizontalAdvance(text) + (font.italic() ? 1 : 0)),
      ascent_(0.78 * font.pixelSize()), descent_(0.24 * font.pixelSize()),
      texts_{{{}, text, font, colour}} {}

MathBox MathBox::stacked(const MathBox& above, const MathBox& below, double gap) {
    const double width = std::max(above.width_, below.width_) + 4;
    MathBox box;
    box.place(above, {(width - above.width_) / 2, -axisHeight - gap - above.descent_});
    box.place(below, {(width - below.width_) / 2, -axisHeight + gap + below.ascent_});
    box.width_ = width;
    return box;
}

MathBox MathBox::fraction(const MathBox& above, const MathBox& below) {
    MathBox box = stacked(above, below, 2);
    box.strokes_.moveTo(0, -axisHeight);
    box.strokes_.lineTo(box.width_, -axisHeight);
    return box;
}

MathBox MathBox::bracketed(const MathBox& inner) {
    constexpr double room = 6;
    MathBox box;
    box.place(inner, {room, 0});
    box.width_ += room;
    box.ascent_ += 1;
    box.descent_ += 1;
    const double middle = (box.descent_ - box.ascent_) / 2;
    for (const auto& [ends, bulge] :
         {std::pair(room - 0.5, -1.5), std::pair(box.width_ - room + 0.5, box.width_ + 1.5)}) {
        box.strokes_.moveTo(ends, -box.ascent_);
        box.strokes_.quadTo(bulge, middle, ends, box.descent_);
    }
    return box;
}

MathBox MathBox::root(const MathBox& inner) {
    constexpr double room = 11;
    MathBox box;
    box.place(inner, {room, 0});
    box.width_ += 1;
    box.ascent_ += 3;
    box.strokes_.addPolygon(QPolygonF({{1, -3},
                                       {3, -axisHeight},
                                       {6, box.descent_ - 1},
                                       {room - 1, 1 - box.ascent_},
                                       {box.width_, 1 - box.ascent_}}));
    return box;
}

MathBox MathBox::matrix(const std::vector<std::vector<MathBox>>& rows) {
    constexpr double gap = 10;
    std::vector<double> widths;
    for (const std::vector<MathBox>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], row[i].width_);
        }
    }
    MathBox cells;
    for (const std::vector<MathBox>& row : rows) {
        MathBox line;
        double left = 0;
        for (std::size_t i = 0; i < row.size(); left += widths[i++] + gap) {
            line.place(row[i], {left + (widths[i] - row[i].width_) / 2, 0});
        }
        cells.place(line, {0, cells.descent_ + line.ascent_ + 1});
    }
    MathBox centred;
    centred.place(cells, {2, -axisHeight - cells.descent_ / 2});
    centred.width_ += 2;
    return bracketed(centred);
}

MathBox& MathBox::append(const MathBox& other, double lower) {
    place(other, {width_, lower});
    return *this;
}

void MathBox::place(const MathBox& other, QPointF at) {
    for (const Text& text : other.texts_) {
        texts_.push_back({text.at + at, text.text, text.font, text.colour});
    }
    for (const TermArea& term : other.terms_) {
        terms_.push_back({term.area.translated(at), term.term});
    }
    strokes_.addPath(other.strokes_.translated(at));
    width_ = std::max(width_, at.x() + other.width_);
    ascent_ = std::max(ascent_, other.ascent_ - at.y());
    descent_ = std::max(descent_, other.descent_ + at.y());
}

MathBox& MathBox::standFor(const std::string& term) {
    terms_.push_back({QRectF(-2, -ascent_ - 1, width_ + 4, ascent_ + descent_ + 2), term});
    return *this;
}

std::string MathBox::termAt(QPointF point) const {
    const auto found = std::ranges::find_if(
        terms_, [point](const TermArea& term) { return term.area.contains(point); });
    return found == terms_.end() ? "" : found->term;
}

QRectF MathBox::areaOf(const std::string& term) const {
    const auto found = std::ranges::find(terms_, term, &TermArea::term);
    return found == terms_.end() ? QRectF() : found->area;
}

void MathBox::paint(QPainter& painter, const std::string& litTerm) const {
    for (const TermArea& term : terms_) {
        if (term.term == litTerm) {
            painter.fillRect(term.area, theme::spotlight());
        }
    }
    for (const Text& text : texts_) {
        painter.setFont(text.font);
        painter.setPen(text.colour);
        painter.drawText(text.at, text.text);
    }
    painter.strokePath(strokes_, QPen(theme::ink(), 1));
}

} // namespace impulselab
