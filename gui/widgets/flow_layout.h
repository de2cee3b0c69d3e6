#pragma once

#include <QLayout>
#include <QLayoutItem>
#include <QWidget>

namespace impulselab {

/// A row that wraps, like words. A last item whose policy is to expand takes the rest of its row.
class FlowLayout : public QLayout {
public:
    FlowLayout(const QList<QWidget*>& widgets, int gap);
    ~FlowLayout() override { qDeleteAll(items_); }

    void addItem(QLayoutItem* item) override { items_.append(item); }
    int count() const override { return static_cast<int>(items_.size()); }
    QLayoutItem* itemAt(int index) const override { return items_.value(index); }
    QLayoutItem* takeAt(int index) override {
        return index < items_.size() ? items_.takeAt(index) : nullptr;
    }

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
    QSize minimumSize() const override;
    QSize sizeHint() const override { return minimumSize(); }
    void setGeometry(const QRect& area) override;

private:
    /// Returns the height that it takes.
    int arrange(const QRect& area, bool moves) const;

    QList<QLayoutItem*> items_;
    int gap_;
};

} // namespace impulselab
