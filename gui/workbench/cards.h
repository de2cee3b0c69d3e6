#pragma once

#include "lessons/model/lesson.h"

#include <QList>
#include <QPushButton>
#include <QSize>
#include <QString>
#include <QWidget>
#include <optional>

class QLabel;
class QLayout;

namespace impulselab {

/// A moment of a scene, for the engine to run to and draw.
struct Picture {
    Setup setup;
    double time = 0;
    std::optional<Aabb> view;
    Overlays overlays;
    std::vector<Drawing> drawings{};
};

/// A large button, for a path, a lesson or a demo.
class Card : public QPushButton {
public:
    Card(const QString& id, const QString& title, const QString& summary,
         const std::optional<Picture>& picture = {});

    void setCaption(const QString& text);

    /// A card that starts another section gets its heading above it.
    void setSection(const QString& section) { section_ = section; }
    const QString& section() const { return section_; }

    QSize sizeHint() const override;

private:
    QLabel* caption_;
    QString section_;
};

/// In rows, under their sections' headings.
QWidget* newCardGrid(const QList<Card*>& cards);

/// A heading with buttons beside it, over parts that scroll with it.
QLayout* newCardPage(const QString& title, const QString& introduction,
                     const QList<QWidget*>& buttons, const QList<QWidget*>& parts);

} // namespace impulselab
