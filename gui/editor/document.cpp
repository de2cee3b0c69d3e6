#include "gui/editor/document.h"

#include "engine/scene/scene_file.h"

#include <QUndoCommand>
#include <algorithm>
#include <ranges>
#include <utility>

namespace impulselab {

/// Holds the draft that is not on show, so undoing and redoing are the same swap.
class Document::Entry : public QUndoCommand {
public:
    Entry(Document& document, const QString& label, Draft after, Step step)
        : QUndoCommand(label), document_(document), other_(std::move(after)), step_(step),
          dragNumber_(document.dragNumber_) {}

    bool isWork() const { return step_ != Step::OfASlider; }

    int id() const override { return step_ == Step::Whole ? -1 : dragNumber_; }
    bool mergeWith(const QUndoCommand* later) override { return later->text() == text(); }
    void undo() override { redo(); }
    void redo() override { document_.show(std::exchange(other_, document_.draft_)); }

private:
    Document& document_;
    Draft other_;
    Step step_;
    int dragNumber_;
};

Document::Document(QObject* parent) : QObject(parent), draft_{Draft::newScene()} {
    connect(&history_, &QUndoStack::indexChanged, this, &Document::statusChanged);
}

bool Document::hasUnsavedWork() const {
    if (!path_.isEmpty() || history_.cleanIndex() != 0) {
        return !history_.isClean();
    }
    return std::ranges::any_of(std::views::iota(0, history_.index()), [this](int index) {
        return static_cast<const Entry*>(history_.command(index))->isWork();
    });
}

void Document::load(const Draft& draft, const QString& path) {
    draft_ = draft;
    path_ = path;
    history_.clear();
    emit statusChanged();
}

void Document::markSaved(const QString& path) {
    path_ = path;
    history_.setClean();
    emit statusChanged();
}

void Document::markUnsaved() {
    history_.resetClean();
    emit statusChanged();
}

void Document::edit(const QString& label, const Change& change, Step step) {
    Draft after = draft_;
    change(after);
    if (after.scene == draft_.scene && after.sliders == draft_.sliders) {
        return;
    }
    checkScene(after.scene);
    after.dropLostSliders();
    after.dropLostSelection();
    history_.push(new Entry(*this, label, std::move(after), step));
}

void Document::select(const Selection& selection) {
    if (std::exchange(draft_.selection, selection) != selection) {
        emit selectionChanged();
    }
}

void Document::show(const Draft& draft) {
    draft_ = draft;
    emit edited();
}

} // namespace impulselab
