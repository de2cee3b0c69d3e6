#include "gui/sandbox/film/dialog/film_dialog.h"

#include "gui/canvas/tool.h"
#include "gui/sandbox/film/dialog/film_form.h"
#include "gui/sandbox/film/dialog/film_scrubber.h"
#include "gui/sandbox/film/dialog/film_status.h"
#include "gui/sandbox/film/dialog/marking_tools.h"
#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/widgets/flow_layout.h"
#include "gui/widgets/widgets.h"

#include <QAbstractSpinBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace impulselab {

FilmDialog::FilmDialog(Use use, QWidget* parent)
    : QDialog(parent), use_(std::move(use)), view_(new MarkingView(tracking_, review_)),
      tools_(new MarkingTools(tracking_, review_, *view_)),
      scrubber_(new FilmScrubber(tracking_, *view_)), form_(new FilmForm(tracking_)),
      status_(new FilmStatus(tracking_, review_)), ok_(newButton({}, "ok", "primary")) {
    setAttribute(Qt::WA_DeleteOnClose);
    arrangeParts();
    view_->setFocus();
    showReview({});

    connect(&tracking_, &FilmTracking::changed, this, &FilmDialog::startReview);
    connect(&tracking_, &FilmTracking::videoChanged, this, [this] { awaitsFirstResult_ = true; });
    connect(&tracking_, &FilmTracking::failed, this, &FilmDialog::showFailure);
    connect(&reviewing_, &BackgroundWork::failed, this, [this](const QString& cause) {
        showReview({});
        status_->showFailure(cause);
    });
    connect(form_, &FilmForm::typedIn, this, &FilmDialog::startReview);
    connect(form_, &FilmForm::subjectChosen, this, [this] {
        view_->chooseThing(0);
        view_->setTool(MarkingTool::PointOut);
    });
    connect(view_, &MarkingView::lengthDrawn, form_, &FilmForm::askForLength);
    connect(ok_, &QPushButton::clicked, this, &FilmDialog::goOn);
}

// The parts refer to the tracking and the review, so they must go first, and hear no more.
FilmDialog::~FilmDialog() {
    tracking_.disconnect();
    qDeleteAll(std::array<QWidget*, 5>{scrubber_, tools_, view_, form_, status_});
}

void FilmDialog::arrangeParts() {
    QPushButton* cancel = newButton(tr("Cancel"), "cancel");
    cancel->setAutoDefault(false);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    ok_->setDefault(true);
    ok_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    auto* asked = newColumn({form_, status_}, 0, 16);
    asked->addStretch();
    QWidget* side = holding(
        newColumn({scrolling(holding(asked)), holding(new FlowLayout({cancel, ok_}, 6))}, 0, 10));
    side->setFixedWidth(magnified(290, *this));
    auto* row = newRow({side}, 12, 14);
    row->insertLayout(0, newColumn({tools_, view_, scrubber_}, 0, 6), 1);
    setLayout(row);
    const QSize window = parentWidget()->window()->size();
    resize(window - QSize(40, 30));
}

void FilmDialog::showFilm(const QString& path, const VideoFacts& facts) {
    setWindowTitle(tr("Measure the film “%1”").arg(QFileInfo(path).fileName()));
    open();
    tracking_.open(path, facts);
}

/// A long track can take longer to review than a drag should wait.
void FilmDialog::startReview() {
    if (tracking_.stage() != FilmTracking::Stage::Ready) {
        reviewing_.cancel();
        showReview({});
        return;
    }
    reviewing_.compute(
        [tracker = tracking_.tracker(), markings = tracking_.markings(),
         typed = form_->typed()](const Job&) { return reviewFilm(*tracker, markings, typed); },
        std::bind_front(&FilmDialog::showReview, this));
    reviewing_.waitBriefly();
}

void FilmDialog::showReview(FilmReview review) {
    review_ = std::move(review);
    const bool isChoosing = tracking_.stage() == FilmTracking::Stage::ChoosingPart;
    const bool isDoubted = review_.experiment && !review_.doubts.isEmpty();
    const QString toUse = isDoubted ? tr("Use them anyway") : tr("Use these measurements");
    ok_->setText(isChoosing ? tr("Track this part") : toUse);
    ok_->setEnabled(isChoosing || review_.experiment);
    changeRole(*ok_, isDoubted ? "" : "primary");
    form_->markFrameRate(review_.doubtsFrameRate);
    status_->refresh();
    tools_->refresh();
    view_->update();
    showFirstRebound();
}

/// The first frame often shows no ball, so a new result is shown at a frame that it can be checked
/// by.
void FilmDialog::showFirstRebound() {
    if (review_.bounces && std::exchange(awaitsFirstResult_, false) && view_->frame() == 0) {
        const Vec2 top = review_.bounces->peaks.at(1).top.value_or(Vec2{});
        view_->showFrame(tracking_.video()->frameNearest(top.x));
    }
}

void FilmDialog::showFailure(const QString& cause) {
    if (tracking_.tracker() || tracking_.hasOverview()) {
        status_->showFailure(cause);
        return;
    }
    reject();
    showWarning(parentWidget(), tr("The film was not opened"), asSentence(cause));
}

void FilmDialog::goOn() {
    if (tracking_.stage() == FilmTracking::Stage::ChoosingPart) {
        view_->setFocus();
        tracking_.readChosenPart();
        return;
    }
    reviewing_.waitUntil(QDeadlineTimer::Forever);
    if (const std::optional<FilmExperiment> experiment = review_.experiment) {
        accept();
        use_(*experiment);
    }
}

void FilmDialog::done(int result) {
    scrubber_->pause();
    QDialog::done(result);
    tracking_.cancel();
    reviewing_.cancel();
}

/// A key comes here if the control that has the focus has no use for it.
void FilmDialog::keyPressEvent(QKeyEvent* event) {
    const bool isTyping = qobject_cast<QLineEdit*>(focusWidget()) != nullptr ||
                          qobject_cast<QAbstractSpinBox*>(focusWidget()) != nullptr;
    if (isTyping && (isEnter(*event) || event->key() == Qt::Key_Escape)) {
        view_->setFocus(); // The user should see what a value does before the dialog closes.
    } else if (event->matches(QKeySequence::Undo)) {
        tracking_.undo();
    } else if (event->matches(QKeySequence::Redo) ||
               event->keyCombination() == (Qt::CTRL | Qt::Key_Y)) {
        tracking_.redo();
    } else if (!isTyping && !view_->useKey(*event) && !scrubber_->useKey(*event)) {
        QDialog::keyPressEvent(event);
    }
}

} // namespace impulselab
