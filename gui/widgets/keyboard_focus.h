#pragma once

#include <QEvent>
#include <QObject>
#include <QPointer>
#include <QWidget>

namespace impulselab {

/// Makes every control work from the keyboard, in all windows. Tab goes in the order of the layout.
/// What it reaches gets a ring, and keeps Space and the arrows, which otherwise play and step.
class KeyboardFocus : public QObject {
public:
    explicit KeyboardFocus(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void ringAround(QWidget* widget);
    bool hasRing(const QObject* widget) const {
        return !ring_.isNull() && ring_->parent() == widget;
    }

    QPointer<QWidget> ring_;
};

void focusFirstIn(QWidget& part);

} // namespace impulselab
