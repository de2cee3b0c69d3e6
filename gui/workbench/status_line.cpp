#include "gui/workbench/status_line.h"

#include "gui/theme/look.h"
#include "gui/widgets/screen_reader.h"
#include "gui/widgets/widgets.h"

namespace impulselab {
namespace {

constexpr int noticeMilliseconds = 6000;

} // namespace

StatusLine::StatusLine(Session& session, QWidget* parent)
    : QWidget(parent), notice_(named(newLabel({}, "notice"), "notice")) {
    setLayout(newColumn({notice_}, 0, 0));
    notice_->hide();
    timer_.setSingleShot(true);
    const auto clear = [this] { showNotice({}); };
    connect(&timer_, &QTimer::timeout, this, clear);
    connect(&session, &Session::restarted, this, clear);
    connect(&session.notices(), &Notices::posted, this, &StatusLine::showNotice);
}

void StatusLine::setUsual(QWidget* usual) {
    usual_ = usual;
    layout()->addWidget(usual);
    // Both take the same room, so that the scene does not jump.
    followLook(this, [this] {
        notice_->setMinimumHeight(magnified(26, *this));
        usual_->setMinimumHeight(magnified(26, *this));
    });
}

void StatusLine::showNotice(const QString& text) {
    notice_->setText(text);
    announce(*window(), text);
    notice_->setVisible(!text.isEmpty());
    if (usual_ != nullptr) {
        usual_->setVisible(text.isEmpty());
    }
    text.isEmpty() ? timer_.stop() : timer_.start(noticeMilliseconds);
}

} // namespace impulselab
