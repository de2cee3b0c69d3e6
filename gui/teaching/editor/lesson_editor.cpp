#include "gui/teaching/editor/lesson_editor.h"

#include "gui/export/lesson_exports.h"
#include "gui/teaching/editor/lesson_preview.h"
#include "gui/teaching/editor/page_form.h"
#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/widgets/flow_layout.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"

#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <QToolButton>

namespace impulselab {
namespace {

QToolButton* newMenuButton(const QString& text, const char* name) {
    auto* button = named(new QToolButton, name);
    button->setText(text);
    giveMenu(*button, new QMenu(button));
    return button;
}

/// Without its advice for those who write the file by hand.
QString inWordsOfForms(QString cause) {
    static const QRegularExpression advice(R"(, or add (a )?"(?!web:)\w+:.*$| \("\w+:"[^()]*\))");
    return asSentence(cause.remove(advice));
}

} // namespace

LessonEditor::LessonEditor(LessonDocument& document, QWidget* parent)
    : QWidget(parent), document_(document), save_(newButton(tr("Save"), "saveLesson", "primary")),
      undo_(newButton(tr("Undo"), "undoLesson")), redo_(newButton(tr("Redo"), "redoLesson")),
      pages_(named(new QComboBox, "lessonPages")), form_(new PageForm(document)),
      faults_(named(new QListWidget, "lessonFaults")), preview_(new LessonPreview(document)) {
    pages_->setAccessibleName(tr("Page"));
    pages_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    faults_->setAccessibleName(tr("Mistakes and notes"));
    faults_->setWordWrap(true);
    faults_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QHBoxLayout* paging = newRow({pages_, newPageButton()}, 0, 6);
    paging->setStretch(0, 1);
    QWidget* top = holding(newColumn(
        {newToolRow(), newHeaderBox("title", tr("The lesson's title")),
         newHeaderBox("summary", tr("A sentence about it, for its card")), holding(paging)},
        10, 6));
    QWidget* forms = holding(newColumn({top, form_, newNotice(), faults_}, 0, 0));
    followLook(this, [this, forms] {
        forms->setMinimumWidth(magnified(340, *this));
        faults_->setFixedHeight(magnified(96, *this));
    });
    auto* splitter = new QSplitter;
    splitter->addWidget(forms);
    splitter->addWidget(preview_);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({390, 890});
    setLayout(newColumn({splitter}, 0, 0));

    connect(pages_, &QComboBox::activated, &document, &LessonDocument::turnTo);
    connect(&document, &LessonDocument::changed, this, &LessonEditor::showState);
    connect(preview_, &LessonPreview::checked, this, &LessonEditor::showFaults);
    const auto goToFault = [this](const QListWidgetItem* item) {
        const int line = item->data(Qt::UserRole).toInt();
        document_.turnTo(document_.source().pageOfLine(line));
        if (form_->currentIndex() == form_->count() - 1) {
            form_->showLine(line);
        }
    };
    connect(faults_, &QListWidget::itemClicked, this, goToFault);
    connect(faults_, &QListWidget::itemActivated, this, goToFault);
    connect(new QShortcut(QKeySequence::Save, this), &QShortcut::activated, this,
            &LessonEditor::saveRequested);
    QApplication::instance()->installEventFilter(this);
}

/// Text boxes would take Undo for themselves, and each knows only its own past.
bool LessonEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || !watched->isWidgetType() ||
        !isAncestorOf(static_cast<QWidget*>(watched))) {
        return false;
    }
    const auto& key = static_cast<QKeyEvent&>(*event);
    if (key.matches(QKeySequence::Undo)) {
        document_.history().undo();
    } else if (key.matches(QKeySequence::Redo)) {
        document_.history().redo();
    } else {
        return false;
    }
    return true;
}

QLabel* LessonEditor::newNotice() {
    constexpr int shownFor = 8000;
    QLabel* notice = named(newLabel({}, "notice"), "notice");
    notice->hide();
    auto* timer = new QTimer(notice);
    timer->setSingleShot(true);
    connect(timer, &QTimer::timeout, notice, &QLabel::hide);
    connect(&document_, &Document::notice, notice, [this, notice, timer](const QString& text) {
        notice->setText(text);
        notice->show();
        announce(*window(), text);
        timer->start(shownFor);
    });
    return notice;
}

QWidget* LessonEditor::newToolRow() {
    connect(save_, &QPushButton::clicked, this, &LessonEditor::saveRequested);
    connect(undo_, &QPushButton::clicked, &document_.history(), &QUndoStack::undo);
    connect(redo_, &QPushButton::clicked, &document_.history(), &QUndoStack::redo);
    QToolButton* send = newMenuButton(tr("Hand out"), "handOut");
    QMenu& menu = *send->menu();
    menu.addAction(tr("As one file, for Impulse Lab…"), this, [this] {
        ifSound([this](const Lesson&) { exportBundle(this, document_.draft()); });
    });
    menu.addAction(tr("As a web page…"), this, [this] {
        ifSound([this](const Lesson& lesson) { exportWebPage(this, lesson); });
    });
    menu.addAction(tr("As a worksheet…"), this, [this] {
        ifSound([this](const Lesson& lesson) { exportWorksheet(this, lesson, false); });
    });
    menu.addAction(tr("As a worksheet with the answers…"), this, [this] {
        ifSound([this](const Lesson& lesson) { exportWorksheet(this, lesson, true); });
    });
    return holding(new FlowLayout({save_, undo_, redo_, send, newLessonButton()}, 6));
}

QToolButton* LessonEditor::newLessonButton() {
    QToolButton* button = newMenuButton(tr("More"), "lessonMenu");
    button->menu()->addAction(tr("Save as a new lesson…"), this, &LessonEditor::saveAsRequested);
    button->menu()->addAction(tr("Close the lesson"), this, &LessonEditor::closeRequested);
    return button;
}

QToolButton* LessonEditor::newPageButton() {
    QToolButton* button = newMenuButton(tr("Page"), "pageMenu");
    QMenu& menu = *button->menu();
    menu.addAction(tr("New, from the sandbox"), this, [this] { emit sandboxRequested(true); });
    const auto offer = [&](const QString& text,
                           const std::function<int(LessonSource&, int)>& change) {
        return menu.addAction(text, this, [this, change] {
            document_.edit(
                [&](LessonDraft& draft) { return change(draft.source, document_.page()); });
        });
    };
    QAction* add = offer(tr("New, with this page's scene"), [](LessonSource& source, int page) {
        Directions lab = source.lab(page);
        lab.removeIf([](const Direction& each) { // These are about the old page's text.
            return each.key == "states" || each.key == "check" || each.key == "web";
        });
        source.insertPage(page + 1, tr("A new page"), {}, lab);
        return page + 1;
    });
    QAction* change =
        menu.addAction(tr("Change its scene"), this, [this] { emit sandboxRequested(false); });
    QAction* earlier = offer(tr("Move it earlier"), [](LessonSource& source, int page) {
        source.swapWithNext(page - 1);
        return page - 1;
    });
    QAction* later = offer(tr("Move it later"), [](LessonSource& source, int page) {
        source.swapWithNext(page);
        return page + 1;
    });
    QAction* remove = offer(tr("Remove it"), [](LessonSource& source, int page) {
        source.removePage(page);
        return page;
    });
    connect(&menu, &QMenu::aboutToShow, this, [=, this] {
        const int page = document_.page();
        for (QAction* action : {add, change, remove}) {
            action->setEnabled(page >= 0);
        }
        earlier->setEnabled(page > 0);
        later->setEnabled(page + 1 < document_.source().pageCount());
    });
    return button;
}

QLineEdit* LessonEditor::newHeaderBox(const char* key, const QString& purpose) {
    auto* box = named(new QLineEdit, key);
    box->setPlaceholderText(purpose);
    box->setAccessibleName(purpose);
    connect(box, &QLineEdit::textEdited, this, [this, box, key](const QString& text) {
        document_.type(box, [&](LessonDraft& draft) { draft.source.setHeader(key, text); });
    });
    connect(&document_, &LessonDocument::changed, box, [this, box, key] {
        if (const QString value = document_.source().header(key);
            value != box->text().simplified()) {
            box->setText(value);
            box->setCursorPosition(0);
        }
    });
    return box;
}

void LessonEditor::ifSound(const std::function<void(const Lesson&)>& use) {
    if (const Reading reading = document_.draft().read(); reading.faults.isEmpty()) {
        use(reading.lesson);
    } else {
        showWarning(this, tr("The lesson is not ready"),
                    tr("Students could not open it yet. Mend the mistakes in the list first."));
    }
}

void LessonEditor::showState() {
    const LessonSource& source = document_.source();
    save_->setEnabled(document_.hasUnsavedWork());
    save_->setText(document_.hasUnsavedWork() ? tr("Save") : tr("Saved"));
    const QString path = QDir::toNativeSeparators(document_.draft().path);
    save_->setToolTip(path.isEmpty() ? QString() : tr("Kept in %1").arg(path));
    undo_->setEnabled(document_.history().canUndo());
    redo_->setEnabled(document_.history().canRedo());
    pages_->clear();
    for (int page = 0; page < source.pageCount(); ++page) {
        pages_->addItem(QString("%1. %2").arg(page + 1).arg(source.title(page)));
    }
    pages_->setCurrentIndex(document_.page());
    preview_->follow(form_->isAtConclusion());
}

void LessonEditor::showFaults(const Faults& faults) {
    constexpr int mostListed = 200;
    Faults sorted = faults;
    // The lesson may never become a web page, so one piece of advice about that is enough.
    sorted.removeIf(std::mem_fn(&Fault::isAdvice));
    if (const auto advice = std::ranges::find_if(faults, &Fault::isAdvice);
        advice != faults.end()) {
        sorted.append(*advice);
    }
    std::ranges::stable_sort(sorted, {}, &Fault::isNote);
    faults_->clear();
    if (std::ranges::all_of(faults, &Fault::isNote)) {
        faults_->addItem(tr("✓ No mistakes were found."));
        faults_->item(0)->setFlags(Qt::ItemIsEnabled);
        faults_->item(0)->setData(Qt::UserRole, document_.source().lineOfPage(document_.page()));
    }
    for (const Fault& fault : sorted.mid(0, mostListed)) {
        const int page = document_.source().pageOfLine(fault.line);
        const QString place = page < 0 ? tr("The lesson") : tr("Page %1").arg(page + 1);
        auto* item = new QListWidgetItem((fault.isNote ? tr("%1, a note: %2") : "✗ " + tr("%1: %2"))
                                             .arg(place, inWordsOfForms(fault.cause)),
                                         faults_);
        item->setData(Qt::UserRole, fault.line);
    }
}

} // namespace impulselab
