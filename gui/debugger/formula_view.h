#pragma once

#include "engine/trace/wording.h"
#include "gui/text/math_box.h"

#include <QWidget>

namespace impulselab {

/// An event's formulas. Pointing at a term lights it up, here and on the canvas.
class FormulaView : public QWidget {
    Q_OBJECT

public:
    explicit FormulaView(QWidget* parent = nullptr);

    /// The terms that can be opened are underlined, and can be clicked.
    void setWording(const Wording& wording, const std::vector<std::string>& openable = {});

    /// In the widget's coordinates; empty for a term that is not shown.
    QRectF areaOf(const std::string& term) const;

    /// Empty for none.
    void lightTerm(const std::string& name);

signals:
    void termLit(const std::string& name);
    void termClicked(const std::string& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void typeset();

    /// What cannot be broken into lines is shrunk to fit.
    QTransform toWidget() const;

    std::string litTerm_;
    Wording wording_{};
    std::vector<std::string> openable_;
    MathBox page_;
};

} // namespace impulselab
