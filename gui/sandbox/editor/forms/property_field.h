#pragma once

#include "engine/scene/properties.h"

#include <QList>
#include <QString>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSlider;

namespace impulselab {

/// The boxes, switch or list for one property of any kind.
class PropertyField : public QWidget {
    Q_OBJECT

public:
    PropertyField(const PropertyInfo& info, QWidget* parent = nullptr);

    /// Does not emit chosen().
    void setValue(const PropertyValue& value);

signals:
    /// The value has been checked against the property's range.
    void chosen(const impulselab::PropertyValue& value);

    /// After the last value of a drag, and after any other.
    void settled();
    void refused(const QString& cause);

private:
    QLineEdit* addBox(const QString& name);
    void addSlider();
    void takeTyped(QLineEdit& box);
    void settle(const PropertyValue& value);

    PropertyInfo info_;
    PropertyValue value_;
    QList<QLineEdit*> boxes_;
    QCheckBox* flag_ = nullptr;
    QComboBox* choices_ = nullptr;
    QSlider* slider_ = nullptr;
};

} // namespace impulselab
