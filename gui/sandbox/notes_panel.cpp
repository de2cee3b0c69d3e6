#include "gui/sandbox/notes_panel.h"

#include "gui/sandbox/editor/forms/demo_sliders.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSignalBlocker>

namespace impulselab {

NotesPanel::NotesPanel(Editor& editor, QWidget* parent)
    : QWidget(parent), editor_(editor),
      title_(named(withRole(new QLineEdit, "inPlace"), "sceneTitle")),
      notes_(named(withRole(new QPlainTextEdit, "inPlace"), "notes")) {
    title_->setPlaceholderText(tr("Untitled scene"));
    title_->setAccessibleName(tr("Title"));
    notes_->setPlaceholderText(tr("Notes: what should people watch?"));
    notes_->setAccessibleName(tr("Notes"));
    notes_->setTabChangesFocus(true);
    notes_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    notes_->setMinimumHeight(20);
    notes_->document()->setDocumentMargin(2);

    auto* sliders = newColumn({new DemoSliders(editor)}, 0, 0);
    sliders->setContentsMargins(0, 0, 10, 0);
    sliders->addStretch();
    auto* row = newRow({}, 0, 10);
    row->setContentsMargins(6, 0, 0, 2);
    row->addLayout(newColumn({title_, notes_}, 0, 0), 2);
    row->addWidget(scrolling(holding(sliders)), 3);
    setLayout(row);

    connectWords();
    connect(&editor, &Editor::changed, this, &NotesPanel::showWords);
}

void NotesPanel::connectWords() {
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& text) {
        editor_.changeStart(
            tr("type the title"), [&](Draft& draft) { draft.scene.title = text.toStdString(); },
            Document::Step::OfADrag);
    });
    connect(notes_, &QPlainTextEdit::textChanged, this, [this] {
        editor_.changeStart(
            tr("type the notes"),
            [this](Draft& draft) { draft.scene.description = notes_->toPlainText().toStdString(); },
            Document::Step::OfADrag);
    });
}

void NotesPanel::showWords() {
    const Scene& scene = editor_.draft().scene;
    if (title_->text() != toQString(scene.title)) {
        title_->setText(toQString(scene.title));
        title_->home(false);
    }
    if (notes_->toPlainText() != toQString(scene.description)) {
        const QSignalBlocker quiet(notes_);
        notes_->setPlainText(toQString(scene.description));
    }
}

} // namespace impulselab
