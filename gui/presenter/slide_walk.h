#pragma once

#include "gui/course/page_player.h"
#include "gui/presenter/talk.h"

namespace impulselab {

/// What a clicker's two buttons do on one slide: go through its captions, then its steps, and then
/// its answer.
class SlideWalk : public QObject {
    Q_OBJECT

public:
    /// The slide must outlive the walk.
    SlideWalk(const Slide& slide, Session& session, Canvas& canvas);

    PagePlayer& player() { return player_; }

    /// These return false where the slide has no more. A demo that `isLast` plays on, or again.
    bool forward(bool isLast);
    bool back();

    void goToLastCaption() { caption_ = captions().size() - 1; }
    QString caption() const { return captions().value(caption_); }
    QString aside() const;

private:
    QStringList captions() const;
    bool forwardInDemo(bool isLast);
    void watchForMoment();
    bool canStep() const;

    const Slide& slide_;
    Session& session_;
    PagePlayer player_;
    qsizetype caption_ = 0;
    int stepsTaken_ = 0;
    std::optional<std::int64_t> stepOfMoment_; ///< Once the run has come to it.
    bool answerIsShown_ = false;
};

} // namespace impulselab
