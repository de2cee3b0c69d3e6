#include "gui/text/formula_object.h"

#include "gui/text/typesetter.h"

#include <QAbstractTextDocumentLayout>
#include <QChar>
#include <QFontMetricsF>
#include <QTextCharFormat>

namespace impulselab {

namespace {

constexpr int formulaType = QTextFormat::UserObject + 1;
constexpr int texProperty = QTextFormat::UserProperty + 1;
constexpr int aloneProperty = QTextFormat::UserProperty + 2;

/// The size of text beside which a formula looks right at its usual size.
constexpr double matchingTextSize = 15;

MathBox boxOf(const QTextFormat& format) {
    return typesetTex(texOrText(format.stringProperty(texProperty)),
                      format.boolProperty(aloneProperty));
}

/// One that is too wide for the page shrinks.
double scaleOf(const MathBox& box, const QTextDocument& document) {
    const double room = document.textWidth() > 0 ? document.textWidth() - 2 : box.width();
    return std::min(document.defaultFont().pixelSize() / matchingTextSize,
                    room / std::max(box.width(), 1.0));
}

} // namespace

FormulaObject::FormulaObject(QTextDocument& document) : QObject(&document) {
    document.documentLayout()->registerHandler(formulaType, this);
}

void FormulaObject::insert(QTextCursor& cursor, const QString& tex, bool standsAlone) {
    QTextCharFormat format;
    format.setObjectType(formulaType);
    format.setProperty(texProperty, tex);
    format.setProperty(aloneProperty, standsAlone);
    cursor.insertText(QChar(QChar::ObjectReplacementCharacter), format);
}

QSizeF FormulaObject::intrinsicSize(QTextDocument* document, int /*position*/,
                                    const QTextFormat& format) {
    const MathBox box = boxOf(format);
    const double scale = scaleOf(box, *document);
    // Qt stands it on the baseline. In a line of text, its tails hang out below that.
    return scale * QSizeF(box.width(),
                          box.ascent() + (format.boolProperty(aloneProperty) ? box.descent() : 0));
}

void FormulaObject::drawObject(QPainter* painter, const QRectF& area, QTextDocument* document,
                               int /*position*/, const QTextFormat& format) {
    const MathBox box = boxOf(format);
    const double scale = scaleOf(box, *document);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(area.left(), area.top() + scale * box.ascent());
    painter->scale(scale, scale);
    box.paint(*painter, {});
    painter->restore();
}

} // namespace impulselab
