#include "gui/widgets/screen_reader.h"

#include "gui/widgets/widgets.h"

#include <QAbstractSlider>
#include <QAccessibleWidget>
#include <QTimer>

namespace impulselab {
namespace {

constexpr int settlingMilliseconds = 250;

constexpr const char* spokenRole = "spokenRole";
constexpr const char* spokenNotch = "spokenNotch";

class NotchedSlider : public QAccessibleWidget, public QAccessibleValueInterface {
public:
    explicit NotchedSlider(QAbstractSlider& slider)
        : QAccessibleWidget(&slider, QAccessible::Slider), slider_(slider),
          notch_(slider.property(spokenNotch).toDouble()) {}

    void* interface_cast(QAccessible::InterfaceType type) override {
        return type == QAccessible::ValueInterface ? static_cast<QAccessibleValueInterface*>(this)
                                                   : QAccessibleWidget::interface_cast(type);
    }
    QVariant currentValue() const override { return slider_.value() * notch_; }
    QVariant minimumValue() const override { return slider_.minimum() * notch_; }
    QVariant maximumValue() const override { return slider_.maximum() * notch_; }
    QVariant minimumStepSize() const override { return notch_; }
    void setCurrentValue(const QVariant& value) override {
        slider_.setValue(qRound(value.toDouble() / notch_));
    }

private:
    QAbstractSlider& slider_;
    double notch_;
};

QAccessibleInterface* newInterface(const QString& /*type*/, QObject* object) {
    if (auto* slider = qobject_cast<QAbstractSlider*>(object);
        slider != nullptr && slider->property(spokenNotch).isValid()) {
        return new NotchedSlider(*slider);
    }
    if (const QVariant role = object->property(spokenRole); role.isValid()) {
        return new QAccessibleWidget(qobject_cast<QWidget*>(object),
                                     static_cast<QAccessible::Role>(role.toInt()));
    }
    return nullptr;
}

/// Each call for the same owner and name puts off, and replaces, the one before.
void onceSettled(QObject& owner, const QString& name, const std::function<void()>& action) {
    auto* timer = owner.findChild<QTimer*>(name, Qt::FindDirectChildrenOnly);
    if (timer == nullptr) {
        timer = new QTimer(&owner);
        timer->setObjectName(name);
        timer->setSingleShot(true);
    }
    timer->disconnect();
    QObject::connect(timer, &QTimer::timeout, &owner, action);
    timer->start(settlingMilliseconds);
}

bool isEditOfHiddenWidget(const QAccessibleEvent& event) {
    constexpr std::array edits{QAccessible::TextInserted, QAccessible::TextRemoved,
                               QAccessible::TextUpdated, QAccessible::TextCaretMoved,
                               QAccessible::TextSelectionChanged};
    const auto* widget = qobject_cast<const QWidget*>(event.object());
    return widget != nullptr && !widget->isVisible() && std::ranges::count(edits, event.type()) > 0;
}

void handleUpdate(QAccessibleEvent* event) {
    if (QAccessible::isActive()) {
        deliverWhenSettled(*event, [](QAccessibleEvent& settled) {
            // Qt passes an event to the system only while there is no handler.
            QAccessible::installUpdateHandler(nullptr);
            QAccessible::updateAccessibility(&settled);
            QAccessible::installUpdateHandler(handleUpdate);
        });
    }
}

} // namespace

void prepareForScreenReaders() {
    QAccessible::installFactory(newInterface);
    QAccessible::installUpdateHandler(handleUpdate);
}

/// Qt has an event for this only from version 6.8. A notification that appears is spoken too.
void announce(QWidget& speaker, const QString& text) {
    if (!speaker.isVisible() || text.isEmpty()) {
        return;
    }
    auto* note = speaker.window()->findChild<QWidget*>("announcement", Qt::FindDirectChildrenOnly);
    if (note == nullptr) {
        note = named(new QWidget(speaker.window()), "announcement");
        note->setProperty(spokenRole, QAccessible::Notification);
        note->hide();
    }
    note->setAccessibleName(text);
    const auto speak = [note] {
        for (const QAccessible::Event type : {QAccessible::ObjectShow, QAccessible::Alert}) {
            QAccessibleEvent event(note, type);
            QAccessible::updateAccessibility(&event);
        }
    };
    // It waits twice, to come after the changes that go with it: they would cut it short.
    onceSettled(*note, "waiting", [=] { onceSettled(*note, "speaking", speak); });
}

void readAsPicture(QWidget& widget) {
    widget.setProperty(spokenRole, QAccessible::Graphic);
}

void readInNotchesOf(QAbstractSlider& slider, double notch) {
    slider.setProperty(spokenNotch, notch);
}

void deliverWhenSettled(QAccessibleEvent& event,
                        const std::function<void(QAccessibleEvent&)>& deliver) {
    QObject* source = event.object();
    const QAccessible::Event type = event.type();
    const QString name = QString("settling%1").arg(type);
    if (source != nullptr && type == QAccessible::ValueChanged) {
        onceSettled(*source, name,
                    [=, value = static_cast<QAccessibleValueChangeEvent&>(event).value()] {
                        QAccessibleValueChangeEvent last(source, value);
                        deliver(last);
                    });
    } else if (source != nullptr &&
               (type == QAccessible::NameChanged || type == QAccessible::DescriptionChanged)) {
        onceSettled(*source, name, [=] {
            QAccessibleEvent last(source, type);
            deliver(last);
        });
    } else if (!isEditOfHiddenWidget(event)) {
        deliver(event);
    }
}

} // namespace impulselab
