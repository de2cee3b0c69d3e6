#pragma once

#include "gui/teaching/editor/lesson_document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;
class QToolButton;

namespace impulselab {

class LessonPreview;
class PageForm;

/// The screen on which a lesson is written: its pages and their forms, beside a live preview.
class LessonEditor : public QWidget {
    Q_OBJECT

public:
    explicit LessonEditor(LessonDocument& document, QWidget* parent = nullptr);

    PageForm& form() { return *form_; }

signals:
    void saveRequested();
    void saveAsRequested();
    void closeRequested();

    /// To set up a new page, or to change the one in hand.
    void sandboxRequested(bool forNewPage);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLabel* newNotice();
    QWidget* newToolRow();
    QToolButton* newLessonButton();
    QToolButton* newPageButton();
    QLineEdit* newHeaderBox(const char* key, const QString& purpose);
    void ifSound(const std::function<void(const Lesson&)>& use);
    void showState();
    void showFaults(const Faults& faults);

    LessonDocument& document_;
    QPushButton* save_;
    QPushButton* undo_;
    QPushButton* redo_;
    QComboBox* pages_;
    PageForm* form_;
    QListWidget* faults_;
    LessonPreview* preview_;
};

} // namespace impulselab
