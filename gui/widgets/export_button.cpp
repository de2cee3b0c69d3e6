#include "gui/widgets/export_button.h"

#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QMenu>
#include <QTimer>

namespace impulselab {
namespace {

constexpr QSize figureSize(720, 405);

/// Without it, a spreadsheet on Windows takes UTF-8 for an older encoding.
constexpr const char* byteOrderMark = "\xEF\xBB\xBF";

/// Not every screen has a status line.
void confirmExport(QWidget& window, const QString& path) {
    const QString text = ExportButton::tr("Exported to %1").arg(QDir::toNativeSeparators(path));
    auto* note = new QLabel(text, &window);
    named(withRole(note, "notice"), "exported")->setTextFormat(Qt::PlainText);
    note->setAttribute(Qt::WA_TransparentForMouseEvents);
    note->adjustSize();
    note->move(std::max(0, window.width() - note->width()) / 2, 2); // Between tabs and menus.
    note->show();
    QTimer::singleShot(std::chrono::seconds(4), note, &QObject::deleteLater);
    announce(window, text);
}

} // namespace

ExportButton::ExportButton(Exports exports, QWidget* parent)
    : QToolButton(parent), exports_(std::move(exports)) {
    setText(tr("Export"));
    giveMenu(*this, new QMenu(this));
    withRole(named(this, "export"), "quiet");
    if (exports_.figure) {
        menu()->addAction(tr("Copy the picture"), this, [this] {
            QApplication::clipboard()->setImage(imageOf(exports_.figure, figureSize));
        });
        for (const QString suffix : {"png", "svg", "pdf"}) {
            menu()->addAction(tr("%1…").arg(suffix.toUpper()), this, [this, suffix] {
                askWhereToExport(this, suffix, fileOf(exports_.figure, figureSize, suffix));
            });
        }
    }
    const auto addCsv = [this](const QString& text, CsvStyle style) {
        menu()->addAction(text, this, [this, style] {
            askWhereToExport(this, "csv",
                             QByteArray::fromStdString(byteOrderMark + exports_.csv(style)));
        });
    };
    addCsv(tr("CSV…"), CsvStyle::CommasAndPoints);
    addCsv(tr("CSV with semicolons and decimal commas…"), CsvStyle::SemicolonsAndCommas);
}

void askWhereToExport(QWidget* parent, const QString& suffix, const QByteArray& contents) {
    askWhereToMake(parent, {}, suffix, [contents] { return contents; });
}

void askWhereToMake(QWidget* parent, const QString& name, const QString& suffix,
                    const std::function<QByteArray()>& make) {
    askWhereToSave(parent, ExportButton::tr("Export"), name.isEmpty() ? name : name + '.' + suffix,
                   suffix, [parent, make](const QString& path) {
                       try {
                           if (const QByteArray contents = make(); !contents.isEmpty()) {
                               saveFile(path, contents);
                               confirmExport(*parent->window(), path);
                           }
                       } catch (const std::runtime_error& problem) {
                           showWarning(parent->window(), ExportButton::tr("Nothing was exported"),
                                       problem.what());
                       }
                   });
}

} // namespace impulselab
