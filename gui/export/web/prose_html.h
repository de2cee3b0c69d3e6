#pragma once

#include "lessons/model/lesson.h"

namespace impulselab {

/// A lesson's Markdown as HTML, with its formulas in MathML and its pictures inside. Every word of
/// it is escaped, and it links to nothing. It may be called on any thread.
QString htmlOf(const QString& markdown, const Glossary& glossary = {},
               const Pictures& pictures = {});

QString dataUrlOf(const QByteArray& image, const QString& format);

} // namespace impulselab
