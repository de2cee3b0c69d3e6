#pragma once

#include "engine/playback/csv.h"
#include "gui/widgets/files.h"

#include <QToolButton>

namespace impulselab {

/// What a chart or a table can be turned into. A table has no figure.
struct Exports {
    FigurePainter figure;
    std::function<std::string(CsvStyle)> csv;
};

/// A menu that saves a figure or its data, or copies the figure. A failure gets a message.
class ExportButton : public QToolButton {
    Q_OBJECT

public:
    explicit ExportButton(Exports exports, QWidget* parent = nullptr);

private:
    Exports exports_;
};

/// The contents come first, so what is saved is what was on the screen, even if the run goes on.
void askWhereToExport(QWidget* parent, const QString& suffix, const QByteArray& contents);

/// The same for contents that are made only once there is a place for them. `make` may throw
/// std::runtime_error, or return nothing to give up. `name` is a suggestion, with no suffix.
void askWhereToMake(QWidget* parent, const QString& name, const QString& suffix,
                    const std::function<QByteArray()>& make);

} // namespace impulselab
