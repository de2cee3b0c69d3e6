#include "gui/teaching/class_view.h"

#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"
#include "gui/widgets/export_button.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QTableWidget>

namespace impulselab {
namespace {

QString wordsFor(Standing standing, const QString& answer) {
    const std::array words{QString("–"),
                           "✓ " + answer,
                           "✗ " + answer,
                           answer.isEmpty() ? Words::tr("✓ done")
                                            : Words::tr("✓ done: %1").arg(answer),
                           Words::tr("was shown"),
                           answer.isEmpty() ? Words::tr("wrote an answer") : answer.simplified()};
    return words.at(static_cast<std::size_t>(standing));
}

QTableWidgetItem* newCell(const QuestionResult& result) {
    auto* cell = new QTableWidgetItem(wordsFor(result.standing, result.answer));
    const QString hints = result.hints > 0 ? Words::tr("Hints: %1").arg(result.hints) : QString();
    cell->setToolTip("<p>" + cell->text().toHtmlEscaped() + "</p>" + hints);
    if (result.standing == Standing::Right || result.standing == Standing::Wrong ||
        result.standing == Standing::Done) {
        cell->setBackground(theme::withAlpha(
            theme::colourOf(result.standing == Standing::Wrong ? Meaning::Impulse : Meaning::Gap),
            0.14));
    }
    return cell;
}

QWidget* newShare(const QString& words, int count, int all) {
    auto* bar = withRole(new QProgressBar, "share");
    bar->setRange(0, all);
    bar->setValue(count);
    bar->setTextVisible(false);
    bar->setAccessibleName(words);
    return holding(newColumn({named(newLabel(words), "share"),
                              holding(newRow({bar, newLabel(QString::number(count))}, 0, 8))},
                             0, 0));
}

/// So that a large paste leaves room for the table.
QString shortened(QStringList lines) {
    constexpr qsizetype most = 6;
    if (lines.size() > most + 1) {
        lines = lines.mid(0, most)
                << Words::tr("%1 more texts had problems.").arg(lines.size() - most);
    }
    return lines.join('\n');
}

QString namesInBrief(const QStringList& names) {
    constexpr qsizetype most = 8;
    const QString first = names.mid(0, most).join(", ");
    return names.size() > most
               ? Words::tr("%1 and %2 more").arg(first, QString::number(names.size() - most))
               : first;
}

} // namespace

ClassView::ClassView(ClassResults results, QString folder, QWidget* parent)
    : QDialog(parent), results_(std::move(results)), folder_(std::move(folder)),
      lessons_(named(new QComboBox, "classLesson")), size_(named(newLabel({}), "classSize")),
      export_(new ExportButton(
          {{}, [this] { return [all = results_](CsvStyle style) { return csvOf(all, style); }; }})),
      news_(named(newLabel({}), "classNews")),
      invitation_(
          named(newLabel(tr("There are no results here yet.\n\nCopy the text that your students "
                            "handed in, and press Paste results or Ctrl+V.\nYou can paste many "
                            "students' texts at once, with any other words around them.\nEach "
                            "student's results are then kept as a file in the class's folder.")),
                "classInvitation")),
      table_(named(new QTableWidget, "classTable")), spread_(holding(newColumn({}, 10, 8))),
      answers_(new QWidget), problems_(named(new QPlainTextEdit, "classProblems")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setUpTable();
    invitation_->setAlignment(Qt::AlignCenter);
    problems_->setAccessibleName(tr("Files to look at"));
    problems_->setReadOnly(true);
    problems_->setMaximumHeight(magnified(76, *parent));
    QVBoxLayout* column = newColumn({newTopRow(), news_, invitation_, answers_, problems_}, 12, 8);
    column->setStretchFactor(invitation_, 1);
    column->setStretchFactor(answers_, 1);
    setLayout(column);
    news_->hide();
    resize(parent->window()->size() * 0.92);

    connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated, this,
            &ClassView::paste);
    connect(&reading_, &BackgroundWork::failed, this,
            [this](const QString& cause) { tell(asSentence(cause), true); });
    connect(lessons_, &QComboBox::currentIndexChanged, this, &ClassView::showLesson);
    connect(table_, &QTableWidget::currentCellChanged, this,
            [this](int, int chosen) { showQuestion(chosen); });
    connect(table_->horizontalHeader(), &QHeaderView::sectionClicked, this,
            &ClassView::showQuestion);
    showClass({});
}

QWidget* ClassView::newTopRow() {
    lessons_->setAccessibleName(tr("Lesson"));
    lessons_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    lessons_->setMinimumContentsLength(32);
    QPushButton* paste = newButton(tr("Paste results"), "pasteResults");
    connect(paste, &QPushButton::clicked, this, &ClassView::paste);
    QPushButton* close = newButton(tr("Close"), "closeClass");
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    QHBoxLayout* row = newRow({lessons_, size_, paste, export_, close}, 0, 10);
    row->setStretchFactor(size_, 1);
    return holding(row);
}

void ClassView::setUpTable() {
    const QWidget& window = *parentWidget();
    table_->setAccessibleName(tr("Students against questions"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setTabKeyNavigation(false);
    table_->setWordWrap(false);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setMinimumSectionSize(magnified(90, window));
    table_->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table_->verticalHeader()->setMaximumWidth(magnified(200, window));
    table_->verticalHeader()->setDefaultSectionSize(magnified(24, window));
    QHBoxLayout* row = newRow({table_, scrolling(spread_)}, 0, 6);
    row->setStretch(0, 5);
    row->setStretch(1, 2);
    answers_->setLayout(row);
}

void ClassView::pasteIfCopied() {
    if (mentionsResults(QGuiApplication::clipboard()->text())) {
        paste();
    }
}

void ClassView::paste() {
    ResultsInText pasted;
    if (const auto failure =
            failureOf([&] { pasted = readResultsText(QGuiApplication::clipboard()->text()); })) {
        tell(tr("What you pasted was not read: %1.").arg(*failure), true);
    } else if (pasted.found.isEmpty()) {
        tell(shortened(pasted.problems), true);
    } else if (folder_.isEmpty()) {
        tell(tr("Pasted results are kept only if you choose a folder for the class."), true);
        askForFolder(this, tr("Choose a folder to keep the class's results in"),
                     [this, pasted](const QString& folder) {
                         folder_ = folder;
                         keep(pasted);
                     });
    } else {
        keep(pasted);
    }
}

void ClassView::keep(const ResultsInText& pasted) {
    QStringList added;
    QStringList repeated;
    QStringList problems = pasted.problems;
    for (const Results& results : pasted.found) {
        if (const auto failure = failureOf([&] {
                (keepResults(results, folder_) ? added : repeated).append(results.student);
            })) {
            problems.append(
                tr("The results of %1 were not kept: %2.").arg(results.student, *failure));
        }
    }
    QStringList lines;
    if (!added.isEmpty()) {
        lines.append(
            tr("Saved in %1: %2.").arg(QDir::toNativeSeparators(folder_), namesInBrief(added)));
    }
    if (!repeated.isEmpty()) {
        lines.append(tr("Already in the folder: %1.").arg(namesInBrief(repeated)));
    }
    tell(shortened(lines + problems), !problems.isEmpty());
    reading_.compute([folder = folder_](const Job&) { return readClass(folder); },
                     [this, title = pasted.found.front().lessons.value(0).title](ClassResults all) {
                         results_ = std::move(all);
                         showClass(title);
                     });
    reading_.waitBriefly();
}

void ClassView::tell(const QString& text, bool isProblem) {
    news_->setText(text);
    changeRole(*news_, isProblem ? "wrong" : "right");
    news_->show();
    announce(*this, text);
}

void ClassView::showClass(const QString& lessonTitle) {
    setWindowTitle(folder_.isEmpty() ? tr("A class's results")
                                     : tr("Class: %1").arg(QDir(folder_).dirName()));
    const bool hasAnswers = !results_.lessons.isEmpty();
    for (QWidget* part : std::initializer_list<QWidget*>{lessons_, export_, answers_}) {
        part->setVisible(hasAnswers);
    }
    invitation_->setVisible(!hasAnswers);
    size_->setText(tr("Students: %1").arg(results_.students.size()));
    problems_->setPlainText(results_.problems.join('\n'));
    problems_->setVisible(!results_.problems.isEmpty());
    table_->clear();
    lessons_->clear();
    for (const ClassLesson& lesson : results_.lessons) {
        lessons_->addItem(lesson.title);
    }
    lessons_->setCurrentIndex(std::max(0, lessons_->findText(lessonTitle)));
}

/// It opens on the question that the most got wrong.
void ClassView::showLesson(int index) {
    if (index < 0) {
        return;
    }
    const QList<ClassQuestion>& questions = results_.lessons[index].questions;
    table_->clear();
    table_->setRowCount(static_cast<int>(results_.students.size()));
    table_->setColumnCount(static_cast<int>(questions.size()));
    table_->setVerticalHeaderLabels(results_.students);
    for (int column = 0; column < questions.size(); ++column) {
        const ClassQuestion& question = questions[column];
        table_->setHorizontalHeaderItem(column, new QTableWidgetItem(question.heading()));
        for (int row = 0; row < results_.students.size(); ++row) {
            table_->setItem(row, column, newCell(question.byStudent.value(results_.students[row])));
        }
    }
    const auto hardest = std::ranges::max_element(questions, {}, [](const ClassQuestion& question) {
        return std::ranges::count(question.byStudent, Standing::Wrong, &QuestionResult::standing);
    });
    table_->setCurrentCell(0, static_cast<int>(hardest - questions.begin()),
                           QItemSelectionModel::NoUpdate);
}

void ClassView::showQuestion(int column) {
    if (column < 0) {
        return;
    }
    const ClassQuestion& question = results_.lessons[lessons_->currentIndex()].questions[column];
    const auto all = static_cast<int>(results_.students.size());
    QStringList leading;
    for (const ClassQuestion::Share& share : question.leadingMisconceptions()) {
        leading.append(tr("“%1” (%2 of %3)")
                           .arg(share.answer)
                           .arg(share.count)
                           .arg(question.byStudent.size()));
    }
    QList<QWidget*> parts{newLabel(question.heading(), "cardTitle"), newLabel(question.question)};
    if (!leading.isEmpty()) {
        parts.append(
            named(newLabel(tr("The commonest wrong answer: %1").arg(leading.mid(0, 3).join("; ")),
                           "wrong"),
                  "leadingMisconception"));
    }
    for (const ClassQuestion::Share& share : question.spread()) {
        parts.append(newShare(wordsFor(share.standing, share.answer), share.count, all));
    }
    if (const int open = all - static_cast<int>(question.byStudent.size()); open > 0) {
        parts.append(newShare(tr("not done"), open, all));
    }
    for (const QString& student : results_.students) {
        if (const QuestionResult result = question.byStudent.value(student);
            result.standing == Standing::Written) {
            parts.append(holding(newColumn(
                {newLabel(student, "caption"), named(newLabel(result.answer), "writtenAnswer")}, 0,
                0)));
        }
    }
    QVBoxLayout* list = newColumn(parts, 0, 8);
    list->addStretch();
    clearWidgets(*spread_->layout());
    spread_->layout()->addWidget(holding(list));
}

} // namespace impulselab
