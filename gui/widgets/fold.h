#pragma once

#include <QWidget>

class QAction;
class QHBoxLayout;
class QToolButton;

namespace impulselab {

/// A panel under a heading, which a click on the heading folds away.
class Fold : public QWidget {
    Q_OBJECT

public:
    Fold(QString title, const char* name, QWidget* body, bool isOpen, QWidget* parent = nullptr);

    /// Checked while it is open.
    QAction* opener() const { return opener_; }
    void setTitle(const QString& title);
    void addToHeading(QWidget* widget);

private:
    void showState();

    QString title_;
    QWidget* body_;
    QAction* opener_;
    QToolButton* button_;
    QHBoxLayout* heading_;
};

} // namespace impulselab
