#include "gui/debugger/step_model.h"

#include "engine/playback/event_facts.h"
#include "gui/debugger/step_titles.h"
#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/theme/theme.h"

namespace impulselab {

void StepModel::rebuild(BodyPair filter) {
    const Inside* inside = playback_.inside();
    const std::uint64_t recordId = inside != nullptr ? inside->recordId : 0;
    if (recordId == recordId_ && filter == filter_) {
        return;
    }
    beginResetModel();
    recordId_ = recordId;
    filter_ = filter;
    nodes_.assign(1, Node{});
    if (inside != nullptr) {
        for (int phase = 0; phase < inside->step.phaseCount(); ++phase) {
            add(0, phase, -1);
        }
        addEntries(*inside);
    }
    endResetModel();
}

int StepModel::add(int parent, int phaseIndex, int entry) {
    const int id = static_cast<int>(nodes_.size());
    nodes_.push_back({parent, static_cast<int>(nodes_[parent].children.size()), phaseIndex, entry});
    nodes_[parent].children.push_back(id);
    return id;
}

void StepModel::addEntries(const Inside& inside) {
    const int phaseNode = inside.phaseIndex + 1;
    int groupNode = phaseNode;
    for (int i = 0; i <= inside.phase.last(); ++i) {
        const Entry& entry = inside.phase.entries[i];
        const BodyPair bodies = bodiesOf(entry.event);
        const bool passes = (filter_.a == noBody || bodies.has(filter_.a)) &&
                            (filter_.b == noBody || bodies.has(filter_.b));
        if (!passes || isFrame(entry.event)) {
            continue;
        }
        // A group is listed as soon as any of its operations is.
        if (entry.group != Entry::noGroup && nodes_[groupNode].entry != entry.group) {
            groupNode = add(phaseNode, inside.phaseIndex, entry.group);
        }
        if (entry.group != i) {
            add(entry.group == Entry::noGroup ? phaseNode : groupNode, inside.phaseIndex, i);
        }
    }
}

Position StepModel::positionOf(const QModelIndex& index) const {
    const Node& node = nodeAt(index);
    return {node.phaseIndex, node.entry < 0 ? Playback::phaseEnd
                                            : playback_.inside()->phase.entries[node.entry].serial};
}

QModelIndex StepModel::cursorIndex() const {
    const Inside* inside = playback_.inside();
    if (inside == nullptr) {
        return {};
    }
    const auto entries = nodes_.begin() + inside->step.phaseCount() + 1;
    const auto after =
        std::ranges::upper_bound(entries, nodes_.end(), inside->index, {}, &Node::entry);
    return indexOf(after == entries || inside->atPhaseEnd()
                       ? inside->phaseIndex + 1
                       : static_cast<int>(after - nodes_.begin()) - 1);
}

QModelIndex StepModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).children[row])
                                         : QModelIndex();
}

QModelIndex StepModel::parent(const QModelIndex& child) const {
    return indexOf(nodeAt(child).parent);
}

int StepModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(nodeAt(parent).children.size());
}

QVariant StepModel::data(const QModelIndex& index, int role) const {
    const Node& node = nodeAt(index);
    const Inside* inside = playback_.inside();
    if (inside == nullptr || inside->recordId != recordId_) {
        return {};
    }
    if (role == Qt::FontRole) {
        return theme::textFont(qRound(12 * currentLook().textSize),
                               node.entry < 0 ? QFont::DemiBold : QFont::Normal);
    }
    if (role == Qt::TextAlignmentRole && index.column() == 1) {
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    }
    if ((role != Qt::DisplayRole && role != Qt::ToolTipRole) ||
        (node.entry < 0 && index.column() == 1)) {
        return {};
    }
    if (node.entry < 0) {
        const Position position{node.phaseIndex};
        return inside->step.passes() > 1 ? shortTitleOfPass(inside->phase.passes, position.pass()) +
                                               " · " + titleOf(position.phase())
                                         : titleOf(position.phase());
    }
    const Event& event = inside->phase.entries[node.entry].event;
    if (role == Qt::ToolTipRole) {
        return "<p>" + plainSentence(wordingOf(event), playback_.names()).toHtmlEscaped() + "</p>";
    }
    return index.column() == 0 ? actionOf(node) : titleOfEvent(event, playback_.names()).outcome;
}

/// The points of one contact, and the rows of one joint, are told apart by a number.
QString StepModel::actionOf(const Node& node) const {
    constexpr int farthestTwin = 3;
    const std::vector<int>& siblings = nodes_[node.parent].children;
    const auto titleAt = [&](int row) {
        return titleOfEvent(playback_.inside()->phase.entries[nodes_[siblings[row]].entry].event,
                            playback_.names())
            .action;
    };
    const QString own = titleAt(node.row);
    int before = 0;
    int twins = 0;
    for (int row = std::max(0, node.row - farthestTwin);
         row <= node.row + farthestTwin && row < std::ssize(siblings); ++row) {
        if (row != node.row && titleAt(row) == own) {
            ++twins;
            before += row < node.row ? 1 : 0;
        }
    }
    return twins == 0 ? own : QString("%1 (%2)").arg(own).arg(before + 1);
}

} // namespace impulselab
