#include "gui/sandbox/film/dialog/film_status.h"

#include "gui/text/words.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"

#include <QProgressBar>
#include <QPushButton>

namespace impulselab {
namespace {

void showUnlessEmpty(QLabel& label, const QString& text) {
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

} // namespace

FilmStatus::FilmStatus(FilmTracking& tracking, const FilmReview& review)
    : tracking_(tracking), review_(review), work_(named(newLabel({}, "heading"), "filmWork")),
      progress_(named(withRole(new QProgressBar, "share"), "filmProgress")),
      stop_(newButton(tr("Stop looking"), "filmStop")),
      result_(named(newLabel({}, "title"), "filmResult")),
      doubts_(named(newLabel({}, "wrong"), "filmDoubt")),
      nextStep_(named(newLabel({}, "hint"), "filmNextStep")),
      details_(named(newLabel({}, "caption"), "filmDetails")),
      otherPart_(newButton(tr("Choose another part of the film"), "filmOtherPart")) {
    progress_->setTextVisible(false);
    progress_->setAccessibleName(tr("How far the work has got"));
    result_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    stop_->setAutoDefault(false);
    otherPart_->setAutoDefault(false);
    setLayout(newColumn(
        {work_, progress_, stop_, result_, doubts_, nextStep_, details_, otherPart_}, 0, 8));

    connect(stop_, &QPushButton::clicked, &tracking, &FilmTracking::stopSearching);
    connect(otherPart_, &QPushButton::clicked, &tracking, &FilmTracking::returnToOverview);
    connect(&tracking, &FilmTracking::progressed, this,
            [this](double share) { progress_->setValue(static_cast<int>(100 * share)); });
}

QString FilmStatus::titleOfWork() const {
    switch (tracking_.stage()) {
    case FilmTracking::Stage::Reading:
        return tr("Reading the film…");
    case FilmTracking::Stage::Steadying:
        return tr("Finding what moves…");
    case FilmTracking::Stage::Searching:
        return tracking_.markings().things.front().click ? tr("Following it through the film…")
                                                         : tr("Looking for the ball…");
    default:
        return {};
    }
}

void FilmStatus::refresh() {
    const bool isChoosing = tracking_.stage() == FilmTracking::Stage::ChoosingPart;
    showUnlessEmpty(*work_, titleOfWork());
    progress_->setVisible(!work_->text().isEmpty());
    stop_->setVisible(tracking_.stage() == FilmTracking::Stage::Searching);
    showUnlessEmpty(*result_, isChoosing ? tr("This is a long film") : review_.result);
    showUnlessEmpty(*doubts_, review_.doubts.join(' '));
    showUnlessEmpty(*nextStep_,
                    isChoosing
                        ? tr("Choose the part that shows the experiment. It may last up to 2 "
                             "minutes, and a shorter part is tracked sooner.")
                        : review_.nextStep);
    showUnlessEmpty(*details_, review_.details);
    otherPart_->setVisible(tracking_.hasOverview() && !isChoosing);

    const QString words =
        QStringList{work_->text(), result_->text(), doubts_->text(), nextStep_->text()}.join(' ');
    if (std::exchange(spoken_, words) != words) {
        announce(*this, words.simplified());
    }
}

void FilmStatus::showFailure(const QString& cause) {
    showUnlessEmpty(*doubts_, (QStringList(asSentence(cause)) + review_.doubts).join(' '));
    announce(*this, doubts_->text());
}

} // namespace impulselab
