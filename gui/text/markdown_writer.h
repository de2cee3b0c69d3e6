#pragma once

#include "gui/text/picture_files.h"
#include "lessons/text/markdown.h"

#include <QTextDocument>

namespace impulselab {

/// Replaces what the document holds, at the size of its default font. A picture that is not among
/// the images is shown by its words.
void writeMarkdown(QTextDocument& document, const MarkdownNode& tree, const Images& images = {});

} // namespace impulselab
