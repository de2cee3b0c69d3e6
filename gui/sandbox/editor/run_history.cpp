#include "gui/sandbox/editor/run_history.h"

#include <QUndoCommand>
#include <utility>

namespace impulselab {

class RunHistory::Entry : public QUndoCommand {
public:
    Entry(Session& session, const QString& label, Span span)
        : QUndoCommand(label), session_(session), span_(std::move(span)),
          after_(session.playback().timeline().edits()) {}

    void undo() override {
        wasUndone_ = true;
        session_.rewrite(span_.before, span_.from, span_.from);
    }

    void redo() override {
        if (wasUndone_) {
            session_.rewrite(after_, span_.from, span_.until);
        }
    }

private:
    Session& session_;
    Span span_;
    EditLog after_;
    bool wasUndone_ = false;
};

RunHistory::RunHistory(Session& session) : session_(session) {
    connect(&session, &Session::aboutToEdit, this, [this] {
        const std::int64_t step = session_.playback().editable().steps;
        if (!open_) {
            open_ = {session_.playback().timeline().edits(), step, step};
        }
        open_->from = std::min(open_->from, step);
        open_->until = step;
    });
    connect(&session, &Session::restarted, this, [this] {
        open_.reset();
        clear();
    });
}

void RunHistory::close(const QString& label) {
    if (std::optional<Span> span = std::exchange(open_, std::nullopt)) {
        push(new Entry(session_, label, *std::move(span)));
    }
}

} // namespace impulselab
