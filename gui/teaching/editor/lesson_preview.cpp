#include "gui/teaching/editor/lesson_preview.h"

#include "gui/course/lesson_bench.h"
#include "gui/course/lesson_panel.h"
#include "gui/theme/look.h"
#include "gui/widgets/widgets.h"
#include "lessons/checking/lesson_check.h"

#include <QApplication>
#include <QPointer>

namespace impulselab {

LessonPreview::LessonPreview(const LessonDocument& document, QWidget* parent)
    : QWidget(parent), document_(document), bench_(new LessonBench(*new Session(this))),
      panel_(new LessonPanel(*bench_, nullptr)),
      empty_(newLabel(tr("The lesson has no pages yet. Set a scene up in the sandbox, or open one "
                         "from the gallery, and press “Make this a page”."),
                      "prose")) {
    empty_->setAlignment(Qt::AlignCenter);
    followLook(this, [this] { panel_->setFixedWidth(magnified(320, *this)); });
    setLayout(newRow({empty_, panel_, bench_}, 0, 0));
    soon_.setSingleShot(true);
    soon_.setInterval(300);
    connect(&soon_, &QTimer::timeout, this, &LessonPreview::refresh);
}

// The views refer to the session, which is an earlier child and so would go first.
LessonPreview::~LessonPreview() {
    panel_->leave();
    delete panel_;
    delete bench_;
}

void LessonPreview::follow(bool isAnswered) {
    isAnswered_ = isAnswered;
    soon_.start();
}

void LessonPreview::hideEvent(QHideEvent* /*event*/) {
    soon_.stop();
    bench_->session().pause();
    panel_->leave();
}

void LessonPreview::showEvent(QShowEvent* /*event*/) {
    checkedMarkdown_.reset(); // Its files may have changed.
    showPage();
    soon_.start();
}

void LessonPreview::refresh() {
    if (QApplication::activePopupWidget() != nullptr) { // Moving the focus would close it.
        soon_.start();
        return;
    }
    showPage();
    if (std::exchange(checkedMarkdown_, document_.source().markdown()) ==
        document_.source().markdown()) {
        return;
    }
    checking_.start([this, draft = document_.draft()](const BackgroundWork::Post& post,
                                                      const auto& isCancelled) {
        post([this, faults = checkLesson(draft.read(), isCancelled)] { emit checked(faults); });
    });
}

void LessonPreview::showPage() {
    LessonDraft draft = document_.draft();
    Lesson lesson = draft.read().lesson;
    const bool hasPage = document_.page() >= 0 && !lesson.pages.empty();
    if (hasPage && lesson.pages[document_.page()].isStandIn) { // Its question may be half written.
        draft.source.setConclusion(document_.page(), {});
        draft.source.setQuestion(document_.page(), {}, {});
        lesson = draft.read().lesson;
    }
    lesson.title = tr("As a student will see it");
    empty_->setVisible(!hasPage);
    panel_->setVisible(hasPage);
    bench_->setVisible(hasPage);
    if (!hasPage || !isVisible()) {
        return;
    }
    const QPointer<QWidget> typing = window()->focusWidget();
    panel_->open(lesson, document_.page());
    if (isAnswered_) {
        panel_->playToEnd(true);
    }
    if (typing != nullptr) {
        typing->setFocus();
    }
}

} // namespace impulselab
