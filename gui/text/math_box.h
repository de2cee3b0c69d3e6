#pragma once

#include <QColor>
#include <QFont>
#include <QPainterPath>

#include <vector>

class QPainter;

namespace impulselab {

/// A piece of typeset mathematics. Its origin is at the left end of its baseline, with y down.
class MathBox {
public:
    static constexpr int usualSize = 17;

    MathBox() = default;
    MathBox(const QString& text, const QFont& font, const QColor& colour);

    static MathBox fraction(const MathBox& above, const MathBox& below);

    static MathBox bracketed(const MathBox& inner);
    static MathBox root(const MathBox& inner);
    static MathBox matrix(const std::vector<std::vector<MathBox>>& rows);

    /// Adds a box on the right, `lower` pixels below the baseline.
    MathBox& append(const MathBox& other, double lower = 0);
    void place(const MathBox& other, QPointF at);

    /// Marks all of the box as standing for a term.
    MathBox& standFor(const std::string& term);

    double width() const { return width_; }
    double ascent() const { return ascent_; }
    double descent() const { return descent_; }

    /// Empty where there is none.
    std::string termAt(QPointF point) const;
    QRectF areaOf(const std::string& term) const;
    void paint(QPainter& painter, const std::string& litTerm) const;

private:
    struct Text {
        QPointF at;
        QString text;
        QFont font;
        QColor colour;
    };

    struct TermArea {
        QRectF area;
        std::string term;
    };

    static MathBox stacked(const MathBox& above, const MathBox& below, double gap);

    double width_ = 0;
    double ascent_ = 0;
    double descent_ = 0;
    std::vector<Text> texts_;
    std::vector<TermArea> terms_;
    QPainterPath strokes_;
};

} // namespace impulselab
