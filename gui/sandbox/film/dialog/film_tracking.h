#pragma once

#include "gui/sandbox/film/dialog/markings.h"
#include "gui/work/background_work.h"

#include <deque>

namespace impulselab {

/// Reads and tracks one film off the window's thread, and keeps the user's changes, with undo.
class FilmTracking : public QObject {
    Q_OBJECT

public:
    enum class Stage : std::uint8_t {
        Reading,
        ChoosingPart, ///< The film is long, and video() is only an overview of it.
        Steadying,
        Searching,
        Ready
    };

    FilmTracking();

    void open(const QString& path, const VideoFacts& facts);

    /// These two go from the overview of a long film to the chosen part, and back.
    void readChosenPart();
    void returnToOverview();
    bool hasOverview() const { return overview_ != nullptr; }

    /// Keeps the tracks as they are.
    void stopSearching();
    void cancel();

    Stage stage() const { return stage_; }
    const Markings& markings() const { return markings_; }

    /// Null until a picture can be shown.
    const std::shared_ptr<const Video>& video() const { return video_; }

    /// Null until the camera's movement is known.
    const std::shared_ptr<const Tracker>& tracker() const { return tracker_; }

    /// The times that can be trimmed to, and those that are kept. Both need a video.
    VideoPart wholeSpan() const;
    VideoPart keptSpan() const;

    std::optional<Vec2> markOf(int thing, int frame) const;
    bool canCorrect(int thing) const;

    void setSubject(FilmSubject subject);
    void pointOut(int thing, Click click);

    /// Calls of one of these in a row are undone together, until finishEdit() is called.
    void placeMark(int thing, int frame, Vec2 place);
    void setRuler(const Segment& ruler);
    void trimStart(double time);
    void trimEnd(double time);
    void finishEdit();

    void removeMark(int thing, int frame);

    bool canUndo() const { return !past_.empty(); }
    bool canRedo() const { return !future_.empty(); }
    void undo() { restore(past_, future_); }
    void redo() { restore(future_, past_); }

signals:
    void videoChanged();
    void changed();
    void progressed(double share);
    void failed(const QString& cause);

private:
    void show(std::shared_ptr<const Video> video, VideoPart part);
    void showOverview(VideoPart part);
    void steady(const std::shared_ptr<const Video>& video);
    void search();
    void setStage(Stage stage);
    void trim(VideoPart part);
    void remember(const QString& edit = {});
    void restore(std::deque<Markings>& from, std::deque<Markings>& to);

    Stage stage_ = Stage::Reading;
    std::shared_ptr<const Video> overview_;
    std::shared_ptr<const Video> video_;
    std::shared_ptr<const Tracker> tracker_;
    Markings markings_;
    std::deque<Markings> past_;
    std::deque<Markings> future_;
    QString editInHand_;
    BackgroundWork work_;
};

} // namespace impulselab
