#include "gui/sandbox/film/dialog/film_form.h"

#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace impulselab {

FilmForm::FilmForm(FilmTracking& tracking)
    : tracking_(tracking), form_(new QFormLayout(this)),
      subject_(named(new QComboBox, "filmSubject")) {
    // In the order of FilmSubject.
    subject_->addItems({tr("a bouncing ball"), tr("a cart"), tr("a pendulum"), tr("two carts")});
    subject_->setFocusPolicy(Qt::TabFocus); // After a click on it, the arrows still scrub.
    form_->setContentsMargins({});
    form_->setRowWrapPolicy(QFormLayout::WrapLongRows);
    form_->addRow(tr("The film shows"), subject_);
    masses_ = {newField("filmMass", tr("Mass (g)")),
               newField("filmSecondMass", tr("Mass of cart 2 (g)"))};
    length_ = newField("filmLength", tr("Known length"));
    length_->setToolTip(tr("The length of the line that you draw with “Measure a length”, with its "
                           "unit, such as 30 cm"));
    frameRate_ = newField("filmFrameRate", tr("Real frame rate"));
    frameRate_->setToolTip(
        tr("For a slow-motion film: the frames a second at which it was taken, such as 240"));

    connect(subject_, &QComboBox::activated, this, [this](int index) {
        tracking_.setSubject(static_cast<FilmSubject>(index));
        emit subjectChosen();
    });
    connect(&tracking, &FilmTracking::videoChanged, this, &FilmForm::showVideo);
    connect(&tracking, &FilmTracking::changed, this, &FilmForm::showSubject);
    showSubject();
}

QLineEdit* FilmForm::newField(const char* name, const QString& title) {
    auto* field = named(new QLineEdit, name);
    form_->addRow(title, field);
    connect(field, &QLineEdit::textEdited, this, &FilmForm::typedIn);
    return field;
}

TypedAboutFilm FilmForm::typed() const {
    return {length_->text(), frameRate_->text(), {masses_[0]->text(), masses_[1]->text()}};
}

void FilmForm::askForLength() {
    length_->setFocus();
    length_->selectAll();
}

void FilmForm::markFrameRate(bool isDoubtful) {
    changeRole(*frameRate_, isDoubtful ? "doubtful" : "");
}

void FilmForm::showVideo() {
    if (tracking_.stage() == FilmTracking::Stage::ChoosingPart) {
        return;
    }
    const Video& video = *tracking_.video();
    frameRate_->setPlaceholderText(
        tr("%1, as it plays").arg(editableNumber(1 / video.interval(), 3)));
    // Phones state a rate for ordinary films too, and in dim light they fall a little short of it.
    constexpr double leastSlowness = 1.5;
    if (const std::optional<double> rate = video.facts().captureRate;
        rate && *rate * video.interval() > leastSlowness && frameRate_->text().isEmpty()) {
        frameRate_->setText(editableNumber(*rate, 5));
    }
}

void FilmForm::showSubject() {
    const FilmSubject subject = tracking_.markings().subject;
    const bool hasTwo = subject == FilmSubject::TwoCarts;
    subject_->setCurrentIndex(static_cast<int>(subject));
    form_->setRowVisible(masses_[1], hasTwo);
    qobject_cast<QLabel*>(form_->labelForField(masses_[0]))
        ->setText(hasTwo ? tr("Mass of cart 1 (g)") : tr("Mass (g)"));
    for (QLineEdit* mass : masses_) {
        mass->setPlaceholderText(hasTwo ? tr("equal") : tr("optional"));
    }
    length_->setPlaceholderText(hasTwo || subject == FilmSubject::Cart ? tr("such as 30 cm")
                                                                       : tr("optional"));
}

} // namespace impulselab
