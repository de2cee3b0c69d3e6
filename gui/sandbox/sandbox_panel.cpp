#include "gui/sandbox/sandbox_panel.h"

#include "gui/bench/compare_box.h"
#include "gui/sandbox/editor/demo_sliders.h"
#include "gui/text/words.h"
#include "gui/widgets/flow_layout.h"
#include "gui/widgets/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSignalBlocker>
#include <QSizeF>
#include <QStackedLayout>
#include <QString>
#include <QToolButton>

namespace impulselab {

SandboxPanel::SandboxPanel(Editor& editor, QWidget* tools, Comparison& comparison, QWidget* parent)
    : QWidget(parent), editor_(editor), state_(named(newLabel({}, "heading"), "state")),
      explanation_(newLabel(tr("Changes are saved with the scene."), "caption")),
      banner_(newBanner()), title_(named(withRole(new QLineEdit, "inPlace"), "sceneTitle")),
      notes_(named(withRole(new QPlainTextEdit, "inPlace"), "notes")) {
    title_->setPlaceholderText(tr("Untitled scene"));
    title_->setAccessibleName(tr("Title"));
    notes_->setPlaceholderText(tr("Notes: what should people watch?"));
    notes_->setAccessibleName(tr("Notes"));
    notes_->setTabChangesFocus(true);
    notes_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    notes_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    notes_->setFixedHeight(2 * fontMetrics().lineSpacing() + 9);
    notes_->document()->setDocumentMargin(2);

    auto* demo = newColumn({title_, notes_, new DemoSliders(editor, true)}, 0, 2);
    auto* rest = newColumn({holding(demo), new CompareBox(editor.session(), comparison)}, 10, 10);
    rest->insertStretch(1, 1);
    rest->setContentsMargins(10, 0, 10, 10);
    auto* all = newColumn({holding(newColumn({banner_, tools}, 10, 8))}, 0, 0);
    all->addLayout(rest, 1);
    setLayout(newColumn({scrolling(holding(all))}, 0, 0));

    connectWords();
    connect(&editor, &Editor::changed, this, &SandboxPanel::showWords);
    connect(&editor.session(), &Session::changed, this, &SandboxPanel::showState);
    connect(&editor.session(), &Session::activityChanged, this, &SandboxPanel::showState);
}

QWidget* SandboxPanel::newBanner() {
    const auto newWay = [](const QString& text, const char* name) {
        auto* button = named(withRole(new QToolButton, "quiet"), name);
        button->setText(text);
        return button;
    };
    QToolButton* back = newWay(tr("Back to the start"), "backToStart");
    QToolButton* adopt = newWay(tr("Use this moment as the start"), "useMoment");
    connect(back, &QToolButton::clicked, &editor_.session(), &Session::reset);
    connect(adopt, &QToolButton::clicked, &editor_, &Editor::useMomentAsStart);

    // Both lines take the same room, so that nothing jumps when the run begins.
    auto* second = new QStackedLayout;
    ways_ = holding(new FlowLayout({adopt, back}, 0));
    second->addWidget(explanation_);
    second->addWidget(ways_);
    state_->setIndent(6);
    explanation_->setIndent(6);
    auto* column = newColumn({state_, holding(second)}, 4, 0);
    return holding(column, "start");
}

void SandboxPanel::connectWords() {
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
    // This layout counts its height in lines.
    connect(
        notes_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged,
        this,
        [this](QSizeF size) {
            notes_->setFixedHeight(qRound(std::clamp(size.height(), 2.0, 10.0) *
                                          (notes_->fontMetrics().lineSpacing() + 0.5)) +
                                   8);
        },
        Qt::QueuedConnection); // Resizing in the middle of a layout would go unnoticed.
}

void SandboxPanel::showState() {
    const bool isAtStart = editor_.session().isAtStart();
    state_->setText(isAtStart ? tr("Editing the start") : tr("Changing only this run"));
    static_cast<QStackedLayout*>(ways_->parentWidget()->layout())
        ->setCurrentWidget(isAtStart ? explanation_ : ways_);
    changeRole(*banner_, isAtStart ? "start" : "running");
}

void SandboxPanel::showWords() {
    const Scene& scene = editor_.draft().scene;
    if (title_->text() != toQString(scene.title)) {
        title_->setText(toQString(scene.title));
        title_->home(false);
    }
    if (notes_->toPlainText() != toQString(scene.description)) {
        const QSignalBlocker quiet(notes_);
        notes_->setPlainText(toQString(scene.description));
    }
    showState();
}

} // namespace impulselab
