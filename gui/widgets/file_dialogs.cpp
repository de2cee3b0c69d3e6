#include "gui/widgets/file_dialogs.h"

#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QFileDialog>

namespace impulselab {
namespace {

void openDialog(QFileDialog* dialog, const UsePath& then) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // Once the dialog has gone, since what follows may take long, or open another.
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog->parent(), then,
                     Qt::QueuedConnection);
    dialog->open();
}

} // namespace

/// The dialog's own default suffix will not do. It takes "week 1.2" to have one already, and some
/// desktops add it only after they have asked about replacing the file.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    const QString& suffix, const UsePath& then) {
    auto* dialog = new QFileDialog(parent, title, suggestion,
                                   QString("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    openDialog(dialog, [=](const QString& typed) {
        if (typed.endsWith('.' + suffix, Qt::CaseInsensitive)) {
            then(typed);
            return;
        }
        const QString path = typed + (typed.endsWith('.') ? "" : ".") + suffix;
        if (!QFileInfo::exists(path)) {
            then(path);
            return;
        }
        ask(parent, title, Words::tr("“%1” already exists.").arg(QFileInfo(path).fileName()),
            {{Words::tr("Choose another name…"), "chooseAnother",
              [=] { askWhereToSave(parent, title, path, suffix, then); }},
             {Words::tr("Replace it"), "replaceFile", [=] { then(path); }},
             {Words::tr("Cancel"), "cancel"}});
    });
}

void askWhatToOpen(QWidget* parent, const QString& title, const QString& neighbour,
                   const QString& filter, const UsePath& then) {
    auto* dialog = new QFileDialog(parent, title, QFileInfo(neighbour).path(),
                                   filter + ";;" + Words::tr("All files (*)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    openDialog(dialog, then);
}

void askForFolder(QWidget* parent, const QString& title, const UsePath& then) {
    auto* dialog = new QFileDialog(parent, title, QDir::homePath());
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    openDialog(dialog, then);
}

} // namespace impulselab
