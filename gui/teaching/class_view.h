#pragma once

#include "gui/work/background_work.h"
#include "lessons/sharing/class_results.h"
#include "lessons/sharing/results_text.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QTableWidget;

namespace impulselab {

/// A class's results: students against questions, and how the answers to one were spread.
class ClassView : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it is closed. With no folder, it asks for one at the first paste.
    ClassView(ClassResults results, QString folder, QWidget* parent);

    /// Pastes, but only if the clipboard holds results.
    void pasteIfCopied();

private:
    QWidget* newTopRow();
    void setUpTable();

    void paste();

    /// Saves them in the class's folder, and then reads that again.
    void keep(const ResultsInText& pasted);
    void tell(const QString& text, bool isProblem);

    /// It shows the lesson with that title, if there is one.
    void showClass(const QString& lessonTitle);
    void showLesson(int index);
    void showQuestion(int column);

    ClassResults results_;
    QString folder_;
    QComboBox* lessons_;
    QLabel* size_;
    QWidget* export_;
    QLabel* news_;
    QLabel* invitation_;
    QTableWidget* table_;
    QWidget* spread_;
    QWidget* answers_;
    QPlainTextEdit* problems_;
    BackgroundWork reading_;
};

} // namespace impulselab
