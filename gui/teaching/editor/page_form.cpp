#include "gui/teaching/editor/page_form.h"

#include "gui/charts/chart_recipes.h"
#include "gui/teaching/editor/format_bar.h"
#include "gui/teaching/editor/question_forms.h"
#include "gui/teaching/editor/stop_box.h"
#include "gui/text/picture_files.h"
#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/widgets.h"
#include "gui/widgets/work_dialog.h"
#include "lessons/files/file_kind.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QTextBlock>
#include <QToolButton>

namespace impulselab {
namespace {

enum QuestionKind : std::uint8_t {
    NoQuestion,
    ChoiceQuestion,
    NumberQuestion,
    TaskQuestion,
    WrittenQuestion
};
enum FormTab : std::uint8_t { TextTab, QuestionTab, MarkdownTab };

constexpr std::array blockOfKind{"", "predict", "predict", "task", "written"};
constexpr qint64 largestPictureToAdd = qint64{64} * 1024 * 1024;

QuestionKind kindOn(const LessonSource& source, int page) {
    if (source.questionKind(page) == "written") {
        return WrittenQuestion;
    }
    if (source.questionKind(page) != "predict") {
        return source.questionKind(page).isEmpty() ? NoQuestion : TaskQuestion;
    }
    return valueIn(source.question(page), "answer").isEmpty() ? ChoiceQuestion : NumberQuestion;
}

KindForm* newKindForm(int kind) {
    switch (kind) {
    case ChoiceQuestion:
        return new ChoicesForm;
    case NumberQuestion:
        return new NumberForm;
    case TaskQuestion:
        return new TaskForm;
    case WrittenQuestion:
        return new WrittenForm;
    default:
        return nullptr;
    }
}

/// With the directions that belong to it. "custom" stands for the page's own charts.
Directions withoutChart(const Directions& lab, const QString& name) {
    const QStringList following{"with", "plot", "against"};
    Directions kept;
    bool goes = false;
    for (Direction direction : lab) {
        if (direction.key == "show") {
            QStringList names = direction.value.toLower().remove(' ').split(',');
            direction.value =
                names.removeAll(name.toLower()) > 0 ? names.join(", ") : direction.value;
            goes = names.isEmpty();
        } else if (direction.key == "chart") {
            goes = name == "custom";
        }
        if (!goes || !(following + QStringList{"show", "chart"}).contains(direction.key)) {
            kept.append(direction);
        }
    }
    return kept;
}

} // namespace

PageForm::PageForm(LessonDocument& document, QWidget* parent)
    : QTabWidget(parent), document_(document), title_(named(new QLineEdit, "pageTitleBox")),
      text_(newTextBox("pageTextBox", tr("What the student reads. Put the question in **bold**."),
                       [this](LessonSource& source, const QString& text) {
                           source.setText(document_.page(), text);
                       })),
      stop_(new StopBox), kind_(named(new QComboBox, "questionKind")),
      kindHolder_(holding(newColumn({}, 0, 0))),
      hints_(newTextBox("hintsBox", tr("Hints, a line for each"),
                        [this](LessonSource& source, const QString&) { writeQuestion(source); })),
      conclusion_(newTextBox("conclusionBox", tr("What the student reads once it is answered"),
                             [this](LessonSource& source, const QString& text) {
                                 source.setConclusion(document_.page(), text);
                             })),
      markdown_(newTextBox(
          "markdownBox", tr("The whole lesson, as it is saved"),
          [](LessonSource& source, const QString& text) { source = LessonSource(text); })) {
    markdown_->setFont(theme::codeFont(12));
    FormatBar::offerFor({text_, hints_, conclusion_});
    addTab(newTextTab(), tr("Text"));
    addTab(newQuestionTab(), tr("Question"));
    addTab(markdown_, tr("Markdown"));
    connect(this, &QTabWidget::currentChanged, this, [this](int tab) {
        // Filling the forms again would drop the answer that is being worked out.
        if (tab == MarkdownTab || kindForm_ == nullptr || !kindForm_->work().isRunning()) {
            fill();
        }
    });
    connect(&document, &LessonDocument::replaced, this, &PageForm::fill);
    connect(&document, &LessonDocument::changed, this, [this] {
        setTabEnabled(TextTab, document_.page() >= 0);
        setTabEnabled(QuestionTab, document_.page() >= 0);
    });
    connect(markdown_, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        const int page = document_.source().pageOfLine(markdown_->textCursor().blockNumber() + 1);
        if (!isFilling_ && page >= 0 && page != document_.page() &&
            markdown_->toPlainText() == document_.source().markdown()) {
            document_.turnTo(page);
        }
    });
}

QPlainTextEdit*
PageForm::newTextBox(const char* name, const QString& purpose,
                     const std::function<void(LessonSource&, const QString&)>& write) {
    auto* box = named(withRole(new QPlainTextEdit, "field"), name);
    box->setAccessibleName(purpose);
    box->setPlaceholderText(purpose);
    box->setTabChangesFocus(true);
    box->setUndoRedoEnabled(false);
    connect(box, &QPlainTextEdit::textChanged, this, [this, box, write] {
        if (!isFilling_) { // toPlainText() would turn no-break spaces into plain ones.
            const QString text = box->document()
                                     ->toRawText()
                                     .replace(QChar::ParagraphSeparator, '\n')
                                     .replace(QChar::LineSeparator, '\n');
            document_.type(box, [&](LessonDraft& draft) { write(draft.source, text); });
        }
    });
    return box;
}

QWidget* PageForm::newTextTab() {
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& title) {
        document_.type(title_,
                       [&](LessonDraft& draft) { draft.source.setTitle(document_.page(), title); });
    });
    connect(stop_, &StopBox::chosen, this, [this] {
        document_.type(this, [this](LessonDraft& draft) {
            Directions lab = draft.source.lab(document_.page());
            setValueIn(lab, "run", stop_->stop());
            draft.source.setLab(document_.page(), lab);
        });
        workOut();
    });
    QPushButton* picture = newButton(tr("Add a picture…"), "addPicture");
    connect(picture, &QPushButton::clicked, this, [this] {
        askWhatToOpen(this, tr("Add a picture"), {}, tr("Pictures (*.png *.jpg *.jpeg *.gif)"),
                      [this](const QString& path) { addPicture(path); });
    });
    auto* charts = named(new QToolButton, "pageCharts");
    charts->setText(tr("Charts"));
    giveMenu(*charts, new QMenu(charts));
    connect(charts->menu(), &QMenu::aboutToShow, this,
            [this, charts] { fillChartsMenu(*charts->menu()); });
    QHBoxLayout* extras = newRow({picture, charts}, 0, 6);
    extras->addStretch();

    auto* fields = new QFormLayout;
    fields->addRow(tr("Title"), title_);
    fields->addRow(tr("Run until"), stop_);
    QVBoxLayout* column = newColumn({new FormatBar(*this, *text_), text_, holding(extras)}, 10, 8);
    column->insertLayout(0, fields);
    return holding(column);
}

QWidget* PageForm::newQuestionTab() {
    kind_->addItems({tr("No question"), tr("Predict: pick an answer"), tr("Predict: type a number"),
                     tr("A task, with a slider"), tr("A written answer")});
    kind_->setAccessibleName(tr("The kind of question"));
    connect(kind_, &QComboBox::activated, this, &PageForm::chooseKind);
    hints_->setPlaceholderText({});
    conclusion_->setPlaceholderText({});
    followLook(this, [this] {
        hints_->setFixedHeight(magnified(56, *this));
        conclusion_->setFixedHeight(magnified(90, *this));
    });
    afterQuestion_ = holding(newColumn({newLabel(hints_->accessibleName(), "caption"), hints_,
                                        newLabel(conclusion_->accessibleName(), "caption"),
                                        conclusion_, new FormatBar(*this, *conclusion_)},
                                       0, 3));
    QVBoxLayout* column = newColumn({kind_, kindHolder_, afterQuestion_}, 10, 8);
    column->addStretch();
    return scrolling(holding(column));
}

bool PageForm::isAtConclusion() const {
    return conclusion_->hasFocus();
}

Page PageForm::barePage() const {
    LessonDraft bare = document_.draft();
    const int page = document_.page();
    bare.source.setConclusion(page, {});
    bare.source.setQuestion(page, {}, {});
    bare.source.setText(page, {});
    const std::vector<Page> pages = bare.read().lesson.pages;
    return page < std::ssize(pages) ? pages[page] : Page();
}

void PageForm::fill() {
    const QScopedValueRollback filling(isFilling_, true);
    const LessonSource& source = document_.source();
    const int page = document_.page();
    if (kindForm_ != nullptr) {
        kindForm_->work().cancel();
    }
    if (currentIndex() == MarkdownTab) {
        if (markdown_->toPlainText() != QString(source.markdown()).replace(QChar::Nbsp, ' ')) {
            markdown_->setPlainText(source.markdown());
        }
        if (source.pageOfLine(markdown_->textCursor().blockNumber() + 1) != page) {
            showLine(source.lineOfPage(page));
        }
    } else if (page >= 0) {
        title_->setText(source.title(page));
        text_->setPlainText(source.text(page));
        text_->moveCursor(QTextCursor::End);
        const Page bare = barePage();
        stop_->show(valueIn(source.lab(page), "run"), bare.setup.scene, bare.setup.selected);
        fillQuestion(kindOn(source, page));
    }
}

void PageForm::showLine(int line) {
    setCurrentIndex(MarkdownTab);
    markdown_->setTextCursor(
        QTextCursor(markdown_->document()->findBlockByNumber(std::max(line - 1, 0))));
    markdown_->centerCursor();
}

void PageForm::fillQuestion(int kind) {
    const QScopedValueRollback filling(isFilling_, true);
    const Directions question = document_.source().question(document_.page());
    kind_->setCurrentIndex(kind);
    if (kindForm_ != nullptr) {
        kindForm_->blockSignals(true);
    }
    clearWidgets(*kindHolder_->layout());
    kindForm_ = newKindForm(kind);
    afterQuestion_->setVisible(kindForm_ != nullptr);
    if (kindForm_ == nullptr) {
        return;
    }
    kindForm_->fill(question, barePage());
    kindHolder_->layout()->addWidget(kindForm_);
    connect(kindForm_, &KindForm::needsWorkingOut, this, &PageForm::workOut);
    connect(kindForm_, &KindForm::workedOut, this, &PageForm::storeQuestion);
    connect(kindForm_, &KindForm::typed, this, [this] {
        document_.type(focusWidget(), [this](LessonDraft& draft) { writeQuestion(draft.source); });
    });
    QStringList hints;
    for (const Direction& direction : question) {
        hints += direction.key == "hint" ? QStringList{direction.value} : QStringList();
    }
    hints_->setPlainText(hints.join('\n'));
    conclusion_->setPlainText(document_.source().conclusion(document_.page()));
}

/// The hints and the words for the web stay. Undo brings the rest back.
void PageForm::chooseKind(int kind) {
    const int page = document_.page();
    if (kind == kindOn(document_.source(), page)) {
        return;
    }
    document_.type(this, [&](LessonDraft& draft) {
        Directions hints = draft.source.question(page);
        for (const Direction& direction : hints) {
            if (direction.key == "web") { // The new kind may be no question, which has no block.
                draft.source.setLab(page, draft.source.lab(page) << direction);
            }
        }
        hints.removeIf([](const Direction& direction) { return direction.key != "hint"; });
        draft.source.setQuestion(page, blockOfKind.at(kind), hints);
    });
    fillQuestion(kind);
    workOut();
}

void PageForm::workOut() {
    if (kindForm_ != nullptr && currentIndex() != MarkdownTab) {
        kindForm_->workOut(barePage(), valueIn(document_.source().lab(document_.page()), "run"));
        storeQuestion();
        kindForm_->work().waitBriefly();
    }
}

void PageForm::storeQuestion() {
    document_.type(this, [this](LessonDraft& draft) { writeQuestion(draft.source); });
}

void PageForm::writeQuestion(LessonSource& source) const {
    Directions all = kindForm_->directions();
    for (const QString& hint : hints_->toPlainText().split('\n')) {
        all += hint.trimmed().isEmpty() ? Directions() : Directions{{"hint", hint}};
    }
    for (const Direction& other : source.question(document_.page())) {
        if (other.key != "hint" && !kindForm_->keys().contains(other.key)) {
            all.append(other);
        }
    }
    source.setQuestion(document_.page(), blockOfKind.at(kind_->currentIndex()), all);
}

void PageForm::fillChartsMenu(QMenu& menu) {
    menu.clear();
    const int page = document_.page();
    const std::vector<ChartSetting> charts = barePage().charts;
    for (std::size_t i = 0; i < chartKindNames.size(); ++i) {
        const auto kind = static_cast<ChartKind>(i);
        const bool isShown = std::ranges::count(charts, kind, &ChartSetting::kind) > 0;
        const QString name = toQString(chartKindNames.at(i));
        addCheckable(menu, titleOf(kind), isShown, [this, page, name, isShown] {
            document_.edit([&](LessonDraft& draft) {
                const Directions lab = draft.source.lab(page);
                draft.source.setLab(page, isShown ? withoutChart(lab, name)
                                                  : lab + Directions{{"show", name}});
                return page;
            });
        })->setEnabled(isShown || (charts.size() < 2 && kind != ChartKind::Custom));
    }
}

void PageForm::addPicture(const QString& path) {
    auto* dialog =
        new WorkDialog(this, tr("Reading the picture…"), tr("The picture was not added"));
    dialog->compute(
        [path](const Job&) {
            const QImage image = decodePicture(readByteArray(path, largestPictureToAdd));
            if (image.isNull()) {
                throw std::runtime_error(
                    tr("this is not a PNG, JPEG or GIF picture").toStdString());
            }
            return encodePicture(image);
        },
        [this, words = fileNameOf(QFileInfo(path).completeBaseName())](const auto& picture) {
            insertPicture(words, picture.first, picture.second);
        });
    // The picture is for this page, as it is now.
    connect(&document_, &LessonDocument::replaced, dialog, &WorkDialog::dismiss);
    connect(this, &QTabWidget::currentChanged, dialog, [dialog](int tab) {
        if (tab == MarkdownTab) {
            dialog->dismiss();
        }
    });
}

void PageForm::insertPicture(const QString& words, const QByteArray& bytes, const QString& suffix) {
    QString text = text_->toPlainText();
    const QTextBlock paragraph = text_->textCursor().block();
    document_.edit([&](LessonDraft& draft) {
        text.insert(paragraph.position() + paragraph.length() - 1,
                    QString("\n\n![%1](%2)\n").arg(words, draft.add(words + '.' + suffix, bytes)));
        draft.source.setText(document_.page(), text.trimmed());
        return document_.page();
    });
}

} // namespace impulselab
