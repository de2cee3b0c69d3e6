#pragma once

#include "engine/scene/scene.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace impulselab {

/// Picks where a page's run stops, from a list in words.
class StopBox : public QWidget {
    Q_OBJECT

public:
    explicit StopBox(QWidget* parent = nullptr);

    /// A stop that is not in the list is offered too, as it is written.
    void show(const QString& stop, const Scene& scene, BodyId selected);

    /// As a `run:` takes it; empty for no run.
    QString stop() const;

signals:
    void chosen();

private:
    void offerStopsOf(const QString& body);

    QComboBox* list_;
    QDoubleSpinBox* seconds_;
};

} // namespace impulselab
