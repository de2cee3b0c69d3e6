#pragma once

#include <QAccessible>
#include <functional>

class QAbstractSlider;
class QWidget;

/// What a screen reader needs beyond the names of controls.
namespace impulselab {

/// Once, before any widget is made.
void prepareForScreenReaders();

/// Has it spoken, wherever the focus is. A hidden widget says nothing.
void announce(QWidget& speaker, const QString& text);

/// For a widget that paints itself, and would be read as an empty filler.
void readAsPicture(QWidget& widget);

/// Has the slider read as the value that it stands for, and not as its count of notches.
void readInNotchesOf(QAbstractSlider& slider, double notch);

/// Delivers a change of name, description or value only once its widget has stopped changing, and
/// others at once, except edits of a hidden text. A run changes several in each frame, which stops
/// Orca from speaking.
void deliverWhenSettled(QAccessibleEvent& event,
                        const std::function<void(QAccessibleEvent&)>& deliver);

} // namespace impulselab
