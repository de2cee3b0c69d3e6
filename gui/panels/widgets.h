#pragma once

#include <QBoxLayout>
#include <QLabel>

class QComboBox;
class QPushButton;
class QScrollArea;

/// Shorthand for the widgets that every panel makes. A role picks a look from resources/style.qss.
namespace impulselab {

template <class Widget>
Widget* withRole(Widget* widget, const char* role) {
    widget->setProperty("role", role);
    widget->setAttribute(Qt::WA_StyledBackground);
    return widget;
}

template <class Object>
Object* named(Object* object, const char* name) {
    object->setObjectName(name);
    return object;
}

/// Plain text that wraps.
QLabel* newLabel(const QString& text, const char* role = "");

/// Text from a lesson. It loads nothing and follows no link.
QLabel* newMarkdownLabel(const char* role);
void setMarkdown(QLabel& label, const QString& markdown);

QPushButton* newButton(const QString& text, const char* name, const char* role = "");

/// Its items are only suggestions.
QComboBox* newEditableBox(const char* name, const QString& purpose);

/// Returns at once; the message stays until it is dismissed.
void showWarning(QWidget* parent, const QString& title, const QString& text);

QHBoxLayout* newRow(const QList<QWidget*>& widgets, int margin, int spacing);
QVBoxLayout* newColumn(const QList<QWidget*>& widgets, int margin, int spacing);
QWidget* holding(QLayout* layout, const char* role = "");

/// Scrolls up and down only.
QScrollArea* scrolling(QWidget* contents);

/// Empties a layout of widgets, even from inside one of their own signals.
void clearWidgets(QLayout& layout);

} // namespace impulselab
