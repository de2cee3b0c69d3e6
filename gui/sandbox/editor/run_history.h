#pragma once

#include "gui/session/session.h"

#include <QString>
#include <QUndoStack>
#include <optional>

namespace impulselab {

/// Undo for what is done to a run: throws, blasts and the like. It lasts until the run restarts.
class RunHistory : public QUndoStack {
public:
    explicit RunHistory(Session& session);

    /// Makes one entry of all the session's edits since the last entry, if there were any.
    void close(const QString& label);

private:
    struct Span {
        EditLog before;
        std::int64_t from;
        std::int64_t until;
    };

    class Entry;

    Session& session_;
    std::optional<Span> open_;
};

} // namespace impulselab
