#include "gui/widgets/value_slider.h"

#include "gui/text/round_numbers.h"
#include "gui/text/words.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"

#include <QLineEdit>
#include <QSlider>

namespace impulselab {

ValueSlider::ValueSlider(const QString& label, PropertyInfo info, Interval ends, QWidget* parent)
    : QWidget(parent), info_(std::move(info)),
      notch_(notchOfSlider(ends.max - ends.min, info_.kind == ValueKind::Whole)),
      slider_(new QSlider(Qt::Horizontal)), box_(new QLineEdit), problem_(newLabel({}, "wrong")) {
    const auto notchAt = [this](double value) {
        return static_cast<int>(std::clamp(std::round(value / notch_), -1e9, 1e9));
    };
    readInNotchesOf(*slider_, notch_);
    slider_->setRange(notchAt(ends.min), notchAt(ends.max));
    slider_->setAccessibleName(withUnit(label, info_.unit));
    box_->setAccessibleName(slider_->accessibleName());
    box_->setAlignment(Qt::AlignRight);
    withRole(box_, "number");
    problem_->hide();

    auto* heading = newRow({newLabel(withUnit(label, info_.unit)), box_}, 0, 6);
    auto* layout = newColumn({slider_, problem_}, 0, 2);
    layout->insertLayout(0, heading);
    setLayout(layout);

    connect(box_, &QLineEdit::editingFinished, this, &ValueSlider::takeTyped);
    connect(slider_, &QSlider::valueChanged, this, [this, ends](int notch) {
        const double value = std::clamp(roundedTo(notch * notch_, 9), ends.min, ends.max);
        setValue(value);
        emit chosen(value);
        if (!slider_->isSliderDown()) {
            emit settled();
        }
    });
    connect(slider_, &QSlider::sliderReleased, this, &ValueSlider::settled);
}

void ValueSlider::setValue(double value) {
    const QSignalBlocker quiet(slider_);
    slider_->setValue(static_cast<int>(std::clamp(std::round(value / notch_), -1e9, 1e9)));
    box_->setText(editableNumber(value, 5));
    problem_->hide();
}

bool ValueSlider::isBeingTyped() const {
    return box_->isModified();
}

void ValueSlider::takeTyped() {
    if (!box_->isModified()) {
        return;
    }
    box_->setModified(false);
    try {
        const double typed = typedNumber(box_->text(), info_);
        info_.checked(typed);
        setValue(typed);
        emit chosen(typed);
        emit settled();
    } catch (const SceneError& problem) {
        problem_->setText(asSentence(problem.what()));
        problem_->show();
        announce(*this, problem_->text());
    }
}

} // namespace impulselab
