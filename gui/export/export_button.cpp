#include "gui/export/export_button.h"

#include "gui/panels/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace impulselab {
namespace {

constexpr QSize figureSize(720, 405);

/// Without it, a spreadsheet on Windows takes UTF-8 for an older encoding.
constexpr const char* byteOrderMark = "\xEF\xBB\xBF";

} // namespace

ExportButton::ExportButton(Exports exports, QWidget* parent)
    : QToolButton(parent), exports_(std::move(exports)) {
    setText(tr("Export"));
    setPopupMode(QToolButton::InstantPopup);
    setMenu(new QMenu(this));
    withRole(named(this, "export"), "quiet");
    if (exports_.figure) {
        menu()->addAction(tr("Copy the picture"), this, [this] {
            QApplication::clipboard()->setImage(imageOf(exports_.figure, figureSize));
        });
        menu()->addAction(tr("PNG…"), this, [this] {
            askWhere("png", [this] { return pngOf(imageOf(exports_.figure, figureSize)); });
        });
        menu()->addAction(tr("SVG…"), this, [this] {
            askWhere("svg", [this] { return svgOf(exports_.figure, figureSize); });
        });
        menu()->addAction(tr("PDF…"), this, [this] {
            askWhere("pdf", [this] { return pdfOf(exports_.figure, figureSize); });
        });
    }
    const auto addCsv = [this](const QString& text, CsvStyle style) {
        menu()->addAction(text, this, [this, style] {
            askWhere("csv", [this, style] {
                return QByteArray::fromStdString(byteOrderMark + exports_.csv(style));
            });
        });
    };
    addCsv(tr("CSV…"), CsvStyle::CommasAndPoints);
    addCsv(tr("CSV with semicolons and decimal commas…"), CsvStyle::SemicolonsAndCommas);
}

void ExportButton::askWhere(const QString& suffix, const std::function<QByteArray()>& contents) {
    // What is saved is what was on the screen when the user asked, even if the run goes on.
    askWhereToSave(this, tr("Export"), {}, suffix, [this, bytes = contents()](const QString& path) {
        try {
            saveFile(path, bytes);
        } catch (const std::runtime_error& problem) {
            showWarning(window(), tr("Nothing was exported"), problem.what());
        }
    });
}

} // namespace impulselab
