#include "gui/panels/lesson_panel.h"

#include "gui/panels/page_view.h"
#include "gui/panels/widgets.h"
#include "gui/theme/theme.h"

#include <QPushButton>
#include <QScrollArea>
#include <QStyle>

namespace impulselab {

LessonPanel::LessonPanel(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), heading_(newLabel({}, "caption")), dots_(newLabel({})),
      scroller_(scrolling(new QWidget)),
      sandbox_(newButton(tr("Open this scene in the sandbox"), "toSandbox")),
      back_(newButton(tr("‹ Back"), "pageBack")), next_(newButton({}, "pageNext")) {
    dots_->setTextFormat(Qt::RichText);
    auto* top = newColumn({heading_, dots_}, 0, 2);
    top->setContentsMargins(16, 12, 16, 4);
    QPushButton* again = newButton(tr("Reset page"), "pageReset");
    auto* turning = newRow({back_, again, next_}, 0, 6);
    turning->insertStretch(2);
    auto* bottom = newColumn({sandbox_}, 12, 8);
    bottom->addLayout(turning);
    setLayout(newColumn({holding(top), scroller_, holding(bottom)}, 0, 0));

    connect(back_, &QPushButton::clicked, this, [this] { showPage(index_ - 1); });
    connect(again, &QPushButton::clicked, this, [this] { showPage(index_); });
    connect(next_, &QPushButton::clicked, this, [this] {
        index_ + 1 < std::ssize(lesson_.pages) ? showPage(index_ + 1) : emit finished();
    });
    connect(sandbox_, &QPushButton::clicked, this, &LessonPanel::sandboxRequested);
}

void LessonPanel::open(const Lesson& lesson, const QString& heading, int page) {
    leave();
    lesson_ = lesson;
    heading_->setText(heading);
    showPage(std::clamp(page, 0, static_cast<int>(lesson_.pages.size()) - 1));
}

void LessonPanel::leave() {
    delete std::exchange(view_, nullptr);
}

void LessonPanel::showPage(int index) {
    leave();
    index_ = index;
    const Page& page = lesson_.pages[index];
    const int count = static_cast<int>(lesson_.pages.size());
    dots_->setText(QString("<span style='color:%1'>%2</span><span style='color:%3'>%4</span>")
                       .arg(theme::accent.name(), QString("● ").repeated(index + 1),
                            theme::softInk.name(), QString("○ ").repeated(count - index - 1)));
    dots_->setAccessibleName(tr("Page %1 of %2").arg(index + 1).arg(count));
    back_->setEnabled(index > 0);
    sandbox_->setVisible(index + 1 == count);

    view_ = new PageView(page, session_);
    scroller_->setWidget(view_);
    connect(view_, &PageView::predicted, this, [this] { emit lockChanged(false); });
    connect(view_, &PageView::concluded, this, &LessonPanel::showNextButton);
    connect(view_, &PageView::revealed, this, [this](QWidget* widget) {
        // Once the layout has made room for it.
        QTimer::singleShot(50, widget,
                           [this, widget] { scroller_->ensureWidgetVisible(widget, 0, 12); });
    });
    showNextButton();
    try {
        view_->start();
    } catch (const std::runtime_error& problem) {
        session_.open({page.setup.scene});
        emit session_.notice(tr("This page cannot start: %1.").arg(problem.what()));
    }
    emit pageShown(page, index);
    emit lockChanged(view_->run().awaitsPrediction());
}

void LessonPanel::showNextButton() {
    const Page& page = lesson_.pages[index_];
    const bool isOpen = (page.prediction || page.task) && !view_->run().isConcluded();
    const QString onward = index_ + 1 == std::ssize(lesson_.pages) ? tr("Finish") : tr("Next ›");
    next_->setText(isOpen ? tr("Skip ›") : onward);
    changeRole(*next_, isOpen ? "" : "primary");
}

} // namespace impulselab
