#include "gui/text/prose_document.h"

#include "gui/text/formula_object.h"
#include "gui/text/markdown_writer.h"
#include "gui/text/picture_object.h"

#include <QTextBlock>
#include <QTextCharFormat>
#include <QTextCursor>
#include <QTextLayout>

namespace impulselab {

ProseDocument::ProseDocument(const Glossary& glossary) : reader_(glossary) {
    setDocumentMargin(0);
    setUndoRedoEnabled(false);
    new FormulaObject(*this);
    new PictureObject(*this);
}

void ProseDocument::setProse(const QString& markdown) {
    writeMarkdown(*this, reader_.read(markdown), images_);
}

void ProseDocument::dropLinks() {
    for (const Link& link : links()) {
        QTextCursor cursor(this);
        cursor.setPosition(link.start);
        cursor.setPosition(link.end, QTextCursor::KeepAnchor);
        QTextCharFormat format = cursor.charFormat();
        for (const int property :
             {QTextFormat::IsAnchor, QTextFormat::AnchorHref, QTextFormat::ForegroundBrush,
              QTextFormat::TextUnderlineStyle, QTextFormat::FontUnderline}) {
            format.clearProperty(property);
        }
        cursor.setCharFormat(format);
    }
}

QList<ProseDocument::Link> ProseDocument::links() const {
    QList<Link> found;
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (const int start = block.position() + range.start;
                !range.format.anchorHref().isEmpty()) {
                found.append({range.format.anchorHref(), start, start + range.length});
            }
        }
    }
    return found;
}

} // namespace impulselab
