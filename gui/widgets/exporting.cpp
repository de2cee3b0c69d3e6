#include "gui/widgets/exporting.h"

#include "gui/text/words.h"
#include "gui/theme/theme.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"
#include "gui/widgets/work_dialog.h"

#include <QDir>
#include <QPointer>

namespace impulselab {
namespace {

constexpr const char* exportDialogName = "exportProgress";

/// Not every screen has a status line.
void confirmExport(QWidget& window, const QString& path) {
    const QString text = Words::tr("Exported to %1").arg(QDir::toNativeSeparators(path));
    auto* note = new QLabel(text, &window);
    named(withRole(note, "notice"), "exported")->setTextFormat(Qt::PlainText);
    note->setAttribute(Qt::WA_TransparentForMouseEvents);
    note->adjustSize();
    note->move(std::max(0, window.width() - note->width()) / 2, 2); // Between tabs and menus.
    note->show();
    QTimer::singleShot(std::chrono::seconds(4), note, &QObject::deleteLater);
    announce(window, text);
}

void exportFileTo(QWidget* asker, const FileMaker& make, const QString& path) {
    exportInBackground(asker, path, [make, path](const Job& job) {
        const QByteArray contents = make(job);
        job.stopIfCancelled();
        saveFile(path, contents);
    });
}

} // namespace

/// The export belongs to the main window, so it goes on if the dialog that asked for it is closed.
void exportInBackground(QWidget* asker, const QString& path,
                        const std::function<void(const Job&)>& save) {
    QWidget* mainWindow = asker;
    while (mainWindow->parentWidget() != nullptr) {
        mainWindow = mainWindow->parentWidget();
    }
    const auto windowToTell = [mainWindow, window = QPointer(asker->window())] {
        return window != nullptr ? window.data() : mainWindow;
    };
    auto* dialog = new WorkDialog(
        mainWindow, Words::tr("Making “%1”…").arg(QFileInfo(path).fileName()),
        [windowToTell](const QString& cause) {
            showWarning(windowToTell(), Words::tr("Nothing was exported"), asSentence(cause));
        });
    named(dialog, exportDialogName)
        ->compute(
            [save, path, colours = theme::current()](const Job& job) {
                theme::use(colours);
                save(job);
                return path;
            },
            [windowToTell](const QString& saved) { confirmExport(*windowToTell(), saved); });
}

void askWhereToExport(QWidget* parent, const QString& name, const QString& suffix,
                      const FileMaker& make) {
    askWhereToSave(parent, Words::tr("Export"), name.isEmpty() ? name : name + '.' + suffix, suffix,
                   std::bind_front(exportFileTo, parent, make));
}

void askWhereToExportFigure(QWidget* parent, const FigurePainter& figure, QSize size,
                            const QString& suffix) {
    if (suffix == "png") { // Compressing takes longer than painting, and can wait.
        askWhereToExport(parent, {}, suffix,
                         [image = imageOf(figure, size)](const Job&) { return pngOf(image); });
    } else {
        askWhereToExport(parent, {}, suffix,
                         [file = fileOf(figure, size, suffix)](const Job&) { return file; });
    }
}

bool isExporting(const QWidget& window) {
    return std::ranges::any_of(window.findChildren<WorkDialog*>(exportDialogName),
                               &WorkDialog::isRunning);
}

void cancelExports(const QWidget& window) {
    std::ranges::for_each(window.findChildren<WorkDialog*>(exportDialogName), &WorkDialog::dismiss);
}

} // namespace impulselab
