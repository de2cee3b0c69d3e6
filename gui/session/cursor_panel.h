#pragma once

#include "gui/session/session.h"
#include "gui/theme/look.h"

#include <QWidget>

namespace impulselab {

/// A panel that shows something about the cursor, and does no work while it is hidden.
class CursorPanel : public QWidget {
public:
    explicit CursorPanel(Session& session, QWidget* parent = nullptr)
        : QWidget(parent), session_(session) {
        const auto refreshIfShown = [this] {
            if (isVisible()) {
                refresh();
            }
        };
        connect(&session, &Session::changed, this, refreshIfShown);
        followLook(this, refreshIfShown);
    }

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    Session& session() const { return session_; }
    const Playback& playback() const { return session_.playback(); }

private:
    Session& session_;
};

} // namespace impulselab
