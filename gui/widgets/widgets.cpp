#include "gui/widgets/widgets.h"

#include "gui/widgets/screen_reader.h"

#include "gui/text/words.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QStyle>
#include <QToolButton>

namespace impulselab {
namespace {

template <class Layout>
Layout* filled(Layout* layout, const QList<QWidget*>& widgets, int margin, int spacing) {
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    return layout;
}

} // namespace

void changeRole(QWidget& widget, const char* role) {
    if (widget.property("role") != role) {
        withRole(&widget, role);
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
        QEvent restyled(QEvent::StyleChange); // Its padding may differ too.
        QCoreApplication::sendEvent(&widget, &restyled);
        widget.update();
    }
}

QLabel* newLabel(const QString& text, const char* role) {
    auto* label = withRole(new QLabel, role);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QPushButton* newButton(const QString& text, const char* name, const char* role) {
    return named(withRole(new QPushButton(text), role), name);
}

QComboBox* newEditableBox(const char* name, const QString& purpose) {
    auto* box = named(new QComboBox, name);
    box->setEditable(true);
    box->setCompleter(nullptr);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setAccessibleName(purpose);
    box->setToolTip(purpose);
    return box;
}

void showWarning(QWidget* parent, const QString& title, const QString& text) {
    auto* message = new QMessageBox(QMessageBox::Warning, title, text, QMessageBox::Ok, parent);
    named(message->button(QMessageBox::Ok), "cancel");
    message->setTextFormat(Qt::PlainText);
    message->setAttribute(Qt::WA_DeleteOnClose);
    message->open();
}

void ask(QWidget* parent, const QString& title, const QString& text,
         const std::vector<Answer>& answers) {
    auto* message = new QMessageBox(QMessageBox::NoIcon, title, text, {}, parent);
    message->setTextFormat(Qt::PlainText);
    message->setAttribute(Qt::WA_DeleteOnClose);
    for (const Answer& answer : answers) {
        QPushButton* button =
            named(message->addButton(answer.text, QMessageBox::ActionRole), answer.name);
        message->setEscapeButton(button);
        if (&answer == &answers.front()) {
            message->setDefaultButton(withRole(button, "primary"));
        }
        if (answer.action) {
            QObject::connect(button, &QPushButton::clicked, parent, answer.action);
        }
    }
    message->open();
}

void askInForm(QWidget* parent, const QString& title,
               const QList<std::pair<QString, QWidget*>>& rows, const QString& note,
               const std::function<void()>& accept) {
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(360);
    QLabel* label = named(newLabel(note, "caption"), "formNote");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setObjectName("ok");
    auto* form = new QFormLayout(dialog);
    for (const auto& [name, widget] : rows) {
        form->addRow(name, widget);
    }
    form->addRow(label);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [dialog, label, accept] {
        try {
            accept();
            dialog->accept();
        } catch (const std::exception& problem) {
            label->setText(asSentence(problem.what()));
            changeRole(*label, "wrong");
            announce(*dialog, label->text());
        }
    });
    // In a box of several lines, Enter alone starts a new one.
    new QShortcut(Qt::CTRL | Qt::Key_Return, dialog, buttons, &QDialogButtonBox::accepted);
    dialog->open();
}

QHBoxLayout* newRow(const QList<QWidget*>& widgets, int margin, int spacing) {
    return filled(new QHBoxLayout, widgets, margin, spacing);
}

QVBoxLayout* newColumn(const QList<QWidget*>& widgets, int margin, int spacing) {
    return filled(new QVBoxLayout, widgets, margin, spacing);
}

QWidget* holding(QLayout* layout, const char* role) {
    auto* widget = withRole(new QWidget, role);
    widget->setLayout(layout);
    return widget;
}

QScrollArea* scrolling(QWidget* contents) {
    auto* area = new QScrollArea;
    area->setWidget(contents);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

void giveMenu(QToolButton& button, QMenu* menu) {
    button.setPopupMode(QToolButton::InstantPopup);
    button.setMenu(menu);
    // The button does not hear that the pointer has left for the menu, and would stay lit.
    QObject::connect(menu, &QMenu::aboutToHide, &button,
                     [&button] { button.setAttribute(Qt::WA_UnderMouse, false); });
}

QAction* addCheckable(QMenu& menu, QString text, bool isChecked,
                      const std::function<void()>& action) {
    QAction* added = menu.addAction(text.replace('&', "&&"), &menu, action);
    added->setCheckable(true);
    added->setChecked(isChecked);
    return added;
}

void dropTyping(const QWidget& widget) {
    for (QLineEdit* box : widget.findChildren<QLineEdit*>()) {
        box->blockSignals(true);
    }
}

void clearWidgets(QLayout& layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            dropTyping(*widget);
            widget->hide();
            widget->setParent(nullptr);
            widget->deleteLater();
        }
    }
}

} // namespace impulselab
