#pragma once

#include <QString>
#include <QWidget>

class QShowEvent;

namespace impulselab {

/// A card for each of the built-in demos.
class GalleryView : public QWidget {
    Q_OBJECT

signals:
    void demoChosen(const QString& file);

protected:
    /// The demos are read only when somebody looks.
    void showEvent(QShowEvent* event) override;
};

} // namespace impulselab
