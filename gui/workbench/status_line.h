#pragma once

#include "gui/session/session.h"

#include <QWidget>

class QLabel;

namespace impulselab {

/// A line under the scene, in which the session's notices appear for a while. There they cover
/// nothing of the picture. With nothing else in it, it takes no room in between.
class StatusLine : public QWidget {
    Q_OBJECT

public:
    explicit StatusLine(Session& session, QWidget* parent = nullptr);

    /// What it shows while there is no notice.
    void setUsual(QWidget* usual);

private:
    void showNotice(const QString& text);

    QLabel* notice_;
    QWidget* usual_ = nullptr;
    QTimer timer_;
};

} // namespace impulselab
