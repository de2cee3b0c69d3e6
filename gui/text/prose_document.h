#pragma once

#include "gui/text/picture_files.h"
#include "gui/text/prose_reader.h"

#include <QList>
#include <QString>
#include <QTextDocument>
#include <QUrl>
#include <QVariant>

namespace impulselab {

/// A lesson's Markdown, set for reading. It loads nothing, and its only links are its own: "#..."
/// points at the canvas, and "?..." holds the meaning of a word.
class ProseDocument : public QTextDocument {
public:
    explicit ProseDocument(const Glossary& glossary = {});

    /// The only pictures that it shows. In place of any other it has the picture's words.
    void setImages(Images images) { images_ = std::move(images); }

    /// Set the default font and the pictures first.
    void setProse(const QString& markdown);

    /// Without links, for paper.
    void dropLinks();

    struct Link {
        QString target;
        int start;
        int end;
    };
    QList<Link> links() const;

protected:
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

private:
    ProseReader reader_;
    Images images_;
};

} // namespace impulselab
