#include "gui/sandbox/editor/forms/property_field.h"

#include "gui/text/words.h"
#include "gui/widgets/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSignalBlocker>
#include <QSlider>

namespace impulselab {
namespace {

constexpr int notches = 100;
constexpr int digits = 6;

} // namespace

PropertyField::PropertyField(const PropertyInfo& info, QWidget* parent)
    : QWidget(parent), info_(info) {
    const QString title = titleOfWord(info.name);
    setLayout(newRow({}, 0, 4));
    if (const QString expected = expectationOf(info); !expected.isEmpty()) {
        setToolTip(asSentence(expected));
    }
    if (info.kind == ValueKind::Flag) {
        flag_ = new QCheckBox;
        flag_->setAccessibleName(title);
        layout()->addWidget(flag_);
        connect(flag_, &QCheckBox::clicked, this, [this](bool on) { settle(on); });
    } else if (info.kind == ValueKind::Choice) {
        choices_ = new QComboBox;
        choices_->setAccessibleName(title);
        for (const std::string& word : info.choices) {
            choices_->addItem(titleOfWord(word), toQString(word));
        }
        layout()->addWidget(choices_);
        connect(choices_, &QComboBox::activated, this,
                [this](int index) { settle(info_.choices[index]); });
    } else if (info.kind == ValueKind::Vector) {
        addBox(title + " x");
        addBox(title + " y");
    } else if (info.kind == ValueKind::Colour) {
        addBox(title)->setPlaceholderText(tr("automatic"));
    } else if (info.kind == ValueKind::Number && info.unit.empty()) {
        addSlider(); // A pure number is a share, and 0 to 1 is where it matters.
        withRole(addBox(title), "number");
    } else {
        addBox(title);
    }
}

QLineEdit* PropertyField::addBox(const QString& name) {
    auto* box = new QLineEdit;
    box->setAccessibleName(name);
    box->setAccessibleDescription(toolTip());
    box->setAlignment(Qt::AlignRight);
    layout()->addWidget(box);
    boxes_.append(box);
    connect(box, &QLineEdit::editingFinished, this, [this, box] { takeTyped(*box); });
    return box;
}

void PropertyField::addSlider() {
    slider_ = new QSlider(Qt::Horizontal);
    slider_->setRange(0, notches);
    slider_->setAccessibleName(titleOfWord(info_.name));
    layout()->addWidget(slider_);
    connect(slider_, &QSlider::sliderReleased, this, &PropertyField::settled);
    connect(slider_, &QSlider::valueChanged, this, [this](int notch) {
        const double value = static_cast<double>(notch) / notches;
        slider_->isSliderDown() ? emit chosen(value) : settle(value);
    });
}

void PropertyField::setValue(const PropertyValue& value) {
    value_ = value;
    if (const auto* on = std::get_if<bool>(&value)) {
        flag_->setChecked(*on);
    } else if (const auto* vector = std::get_if<Vec2>(&value)) {
        boxes_[0]->setText(editableNumber(vector->x, digits));
        boxes_[1]->setText(editableNumber(vector->y, digits));
    } else if (const auto* number = std::get_if<double>(&value)) {
        boxes_[0]->setText(editableNumber(*number, digits));
        if (slider_ != nullptr) {
            const QSignalBlocker quiet(slider_);
            slider_->setValue(qRound(*number * notches));
        }
    } else if (choices_ != nullptr) {
        choices_->setCurrentIndex(choices_->findData(toQString(std::get<std::string>(value))));
    } else {
        boxes_[0]->setText(toQString(std::get<std::string>(value)));
    }
}

void PropertyField::takeTyped(QLineEdit& box) {
    if (!box.isModified()) {
        return;
    }
    box.setModified(false);
    try {
        PropertyValue value = value_;
        if (auto* vector = std::get_if<Vec2>(&value)) {
            (&box == boxes_[0] ? vector->x : vector->y) = typedNumber(box.text(), info_);
        } else if (info_.kind == ValueKind::Colour) {
            value = box.text().trimmed().toStdString();
        } else {
            value = typedNumber(box.text(), info_);
        }
        settle(info_.checked(value));
    } catch (const SceneError& problem) {
        setValue(value_);
        emit refused(titleOfWord(info_.name) + ": " + problem.what());
    }
}

void PropertyField::settle(const PropertyValue& value) {
    emit chosen(value);
    emit settled();
}

} // namespace impulselab
