#pragma once

#include "gui/session/session.h"

#include <QAbstractSlider>

namespace impulselab {

/// The run so far, with its impacts marked. Dragging along it goes back or on in time.
class TimelineBar : public QAbstractSlider {
    Q_OBJECT

public:
    explicit TimelineBar(Session& session, QWidget* parent = nullptr);

    double xOf(std::int64_t step) const { return xOn(track(), step); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void refresh();
    bool showsLength() const;
    QRectF track() const;
    double xOn(const QRectF& line, std::int64_t step) const;

    Session& session_;
};

} // namespace impulselab
