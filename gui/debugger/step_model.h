#pragma once

#include "engine/playback/playback.h"

#include <QAbstractItemModel>

namespace impulselab {

/// A step as a tree: a row for each phase of each pass, and under the cursor's phase its groups
/// and their operations. Sentences are made only for the rows that are looked at.
class StepModel : public QAbstractItemModel {
    Q_OBJECT

public:
    explicit StepModel(const Playback& playback, QObject* parent = nullptr)
        : QAbstractItemModel(parent), playback_(playback) {}

    /// Lists only what is about the filter's bodies, if it names any. Does nothing if the rows are
    /// already right.
    void rebuild(BodyPair filter);

    Position positionOf(const QModelIndex& index) const;

    /// The row of the cursor, or the nearest above it that the filter left.
    QModelIndex cursorIndex() const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    /// A node's id is its place in nodes_. The root is the first.
    struct Node {
        int parent = 0;
        int row = 0;
        int phaseIndex = 0;
        int entry = -1; ///< None for a phase.
        std::vector<int> children{};
    };

    int add(int parent, int phaseIndex, int entry);
    QString actionOf(const Node& node) const;
    void addEntries(const Inside& inside);
    const Node& nodeAt(const QModelIndex& index) const {
        return nodes_[index.isValid() ? index.internalId() : 0];
    }
    QModelIndex indexOf(int node) const {
        return node == 0 ? QModelIndex() : createIndex(nodes_[node].row, 0, node);
    }

    const Playback& playback_;
    std::vector<Node> nodes_{Node{}};
    std::uint64_t recordId_ = 0;
    BodyPair filter_;
};

} // namespace impulselab
