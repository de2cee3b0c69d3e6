#pragma once

#include "gui/workshop/grading_run.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QStackedWidget;

namespace impulselab {

class CaseFigure;
class CasePanel;
class FilmView;
class ProgressStore;
class ProjectPanel;

/// The Workshop screen. Making it takes up the last project, which is then run.
class WorkshopView : public QWidget {
    Q_OBJECT

public:
    explicit WorkshopView(ProgressStore& progress, QWidget* parent = nullptr);

    GradingRun& run() { return run_; }
    void showStage(std::string_view name);

signals:
    /// Takes LESSON#PAGE.
    void pageRequested(const QString& link);
    void stepRequested(const impulselab::Scene& scene, impulselab::Phase phase);

private:
    const workshop::StageResult& result() const { return run_.results()[stage_]; }
    void takeResult(int stage);
    void showCase(int index);
    void stepThroughOurs();

    GradingRun run_;
    ProjectPanel* project_;
    CaseFigure* figure_;
    FilmView* film_;
    QStackedWidget* pictures_;
    QLabel* printedTitle_;
    QPlainTextEdit* printed_;
    QWidget* printedPane_ = nullptr;
    CasePanel* words_;
    int stage_ = 0;
    int case_ = 0;
    int workingShown_ = 0;
};

} // namespace impulselab
