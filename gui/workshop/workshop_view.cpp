#include "gui/workshop/workshop_view.h"

#include "gui/course/progress_store.h"
#include "gui/theme/look.h"
#include "gui/user/user_folder.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"
#include "gui/workshop/case_figure.h"
#include "gui/workshop/case_panel.h"
#include "gui/workshop/film_view.h"
#include "gui/workshop/project_panel.h"

#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>

namespace impulselab {

namespace {

void noteStage(ProgressStore& store, const workshop::StageResult& result) {
    const StageRecord record{result.stage->name, result.passed(), result.passed() + result.failed(),
                             result.diagnosis()};
    if (result.count(workshop::Verdict::Untried) == record.cases ||
        store.progress().stages.contains(record)) {
        return;
    }
    store.update([&](Progress& progress) {
        const auto old = std::ranges::find(progress.stages, record.name, &StageRecord::name);
        (old == progress.stages.end() ? progress.stages.emplace_back() : *old) = record;
    });
}

} // namespace

WorkshopView::WorkshopView(ProgressStore& progress, QWidget* parent)
    : QWidget(parent), project_(new ProjectPanel(run_)),
      figure_(named(new CaseFigure, "caseFigure")), film_(new FilmView),
      pictures_(new QStackedWidget), printedTitle_(newLabel({}, "heading")),
      printed_(newTranscript("printed", tr("What your program printed"))), words_(new CasePanel) {
    pictures_->addWidget(figure_);
    pictures_->addWidget(film_);
    auto* middle = new QSplitter(Qt::Vertical);
    middle->addWidget(pictures_);
    printedPane_ = holding(newColumn({printedTitle_, printed_}, 6, 4));
    middle->addWidget(printedPane_);
    middle->setSizes({500, 180});
    auto* across = new QSplitter;
    QWidget* side = scrolling(words_);
    for (QWidget* part : std::initializer_list<QWidget*>{project_, middle, side}) {
        across->addWidget(part);
    }
    across->setStretchFactor(1, 1);
    across->setSizes({270, 660, 350});
    for (QSplitter* splitter : {middle, across}) {
        splitter->setHandleWidth(1);
        splitter->setChildrenCollapsible(false);
    }
    followLook(this, [this, side] {
        project_->setMinimumWidth(magnified(250, *this));
        side->setMinimumWidth(magnified(260, *this));
    });
    setLayout(newColumn({across}, 0, 0));

    connect(project_, &ProjectPanel::stageChosen, this, [this](int stage) {
        stage_ = stage;
        run_.prefer(stage);
        userSettings().setValue("workshop/stage", stage);
        takeResult(stage);
    });
    connect(&run_, &GradingRun::graded, this, &WorkshopView::takeResult);
    connect(&run_, &GradingRun::graded, &progress,
            [this, &progress](int stage) { noteStage(progress, run_.results()[stage]); });
    connect(words_, &CasePanel::turned, this, [this](int offset) { showCase(case_ + offset); });
    connect(words_, &CasePanel::stepRequested, this, &WorkshopView::stepThroughOurs);
    connect(words_, &CasePanel::pageRequested, this, &WorkshopView::pageRequested);

    project_->chooseStage(std::clamp(userSettings().value("workshop/stage").toInt(), 0,
                                     static_cast<int>(run_.results().size()) - 1));
    if (const std::optional<Project> last = Project::last()) {
        run_.open(*last);
    }
}

void WorkshopView::showStage(std::string_view name) {
    project_->chooseStage(
        static_cast<int>(&workshop::stageNamed(name) - workshop::stages().data()));
}

void WorkshopView::takeResult(int stage) {
    if (stage == stage_) {
        showCase(result().caseToShow());
    }
}

void WorkshopView::showCase(int index) {
    case_ = index;
    workingShown_ = 0;
    const workshop::Outcome& outcome = result().outcomes[index];
    words_->showCase(stage_ + 1, result(), index);
    announce(*this, outcome.message);
    if (const auto* film = dynamic_cast<const workshop::FilmCase*>(outcome.asked.get())) {
        pictures_->setCurrentWidget(film_);
        film_->showOutcome(*film, outcome);
    } else {
        pictures_->setCurrentWidget(figure_);
        figure_->showOutcome(outcome);
    }

    // A compiler's first error matters most, and a program's last words.
    const workshop::Reply& build = run_.build();
    const bool isBuilt = build.trouble.isEmpty();
    printedTitle_->setText(isBuilt ? printed_->accessibleName() : build.trouble);
    printed_->setPlainText((isBuilt ? outcome.printed : build.printed).trimmed());
    printed_->moveCursor(isBuilt ? QTextCursor::End : QTextCursor::Start);
    printedPane_->setVisible(!isBuilt || !outcome.printed.isEmpty());
    pictures_->setVisible(isBuilt);
}

void WorkshopView::stepThroughOurs() {
    const workshop::Case& asked = *result().outcomes[case_].asked;
    const std::vector<workshop::Working> working = asked.working();
    if (working.empty()) {
        emit stepRequested(asked.scene(), result().stage->phase);
    } else if (workingShown_ == std::ssize(working)) {
        showCase(case_);
    } else {
        figure_->showWorking(working[workingShown_].strokes);
        words_->showWorking(working[workingShown_].sentence, workingShown_,
                            static_cast<int>(working.size()));
        ++workingShown_;
    }
}

} // namespace impulselab
