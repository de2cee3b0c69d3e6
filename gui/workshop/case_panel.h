#pragma once

#include "workshop/grading/result.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace impulselab {

/// The words about a stage and one of its cases: the task, the verdict, the mistake, and where to
/// read on.
class CasePanel : public QWidget {
    Q_OBJECT

public:
    explicit CasePanel(QWidget* parent = nullptr);

    /// `number` is the stage's, from 1.
    void showCase(int number, const workshop::StageResult& result, int index);

    /// One of the steps of our working, counted from 0.
    void showWorking(const QString& sentence, int index, int count);

signals:
    void turned(int offset);
    void stepRequested();
    void pageRequested(const QString& link);

private:
    void showPage(const QString& link);

    QLabel* title_;
    QLabel* task_;
    QPushButton* previous_;
    QPushButton* next_;
    QLabel* place_;
    QLabel* caseTitle_;
    QLabel* verdict_;
    QLabel* mistake_;
    QLabel* working_;
    QLabel* pageName_;
    QPushButton* step_;
    QPlainTextEdit* exchange_;
    QString link_;
};

/// Shows a program's words as they are, in the font of code.
QPlainTextEdit* newTranscript(const char* name, const QString& purpose);

} // namespace impulselab
