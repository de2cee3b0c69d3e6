#pragma once

#include "gui/widgets/files.h"
#include "gui/work/job.h"

class QWidget;

namespace impulselab {

/// Makes the contents of a file in the background, so it must work on copies. It may throw
/// std::runtime_error.
using FileMaker = std::function<QByteArray(const Job&)>;

/// Asks where to save, and then makes the file, with progress and a way to cancel. It returns at
/// once. Nothing is written until the contents are complete, so any old file survives a failure or
/// a cancel. `name` is a suggestion with no suffix, and may be empty.
void askWhereToExport(QWidget* parent, const QString& name, const QString& suffix,
                      const FileMaker& make);

/// For an export that writes its own files, such as a folder of them. `save` runs in the
/// background, with progress and a way to cancel.
void exportInBackground(QWidget* asker, const QString& path,
                        const std::function<void(const Job&)>& save);

/// The figure is painted at once, so the file shows this moment even if the run goes on.
void askWhereToExportFigure(QWidget* parent, const FigurePainter& figure, QSize size,
                            const QString& suffix);

/// Whether a file that was asked for in this window is still being made.
bool isExporting(const QWidget& window);
void cancelExports(const QWidget& window);

} // namespace impulselab
