#pragma once

#include "gui/canvas/footage.h"
#include "gui/session/measures.h"
#include "lessons/model/lesson.h"
#include "lessons/reading/playlist.h"

#include <vector>

namespace impulselab {

/// A lesson's page, or one run of a scene, made ready to present. A scene's page has the question
/// as its text, and the result as its conclusion.
struct Slide {
    Page page;
    QString place{}; ///< In its lesson; empty for a scene.

    /// Of a scene: where playing pauses by itself, once in each run.
    std::optional<Expression> moment{};

    /// Of a scene: the time at which the run is over, unless it ends or comes to rest before then.
    double duration = 0;
    Measures measures{}; ///< Of a scene. A lesson's page has its own instruments.

    /// Of a scene. A lesson's page never shows a film, because lessons are made to be handed out.
    std::shared_ptr<const SceneFilm> film{};
    bool hidesFilm = false;

    bool isDemo() const { return place.isEmpty(); }
};

/// A row of slides, and a place in it. Of a playlist, only the item in hand is in memory.
class Talk {
public:
    Talk() = default;
    Talk(const Lesson& lesson, int page);
    Talk(const Scene& scene, const QString& path);

    /// With the measuring tools and the film of a canvas, in place of those that the scene has
    /// stored. `footage` is that film's frames, if they have been read.
    Talk(const Scene& scene, const QString& path, const Measures& measures,
         const std::shared_ptr<const SceneFilm>& film = {},
         std::shared_ptr<const Footage> footage = {});

    /// An item that cannot be read becomes a slide that says why. Throws std::runtime_error if
    /// there is no item at all.
    explicit Talk(Playlist playlist);

    /// It lasts until the next turn.
    const Slide& slide() const { return slides_[slide_]; }
    const std::shared_ptr<const Footage>& footage() const { return footage_; }
    bool isAtFirst() const { return slide_ == 0 && item_ == 0; }
    bool isAtLast() const {
        return slide_ + 1 == std::ssize(slides_) && item_ + 1 >= items_.size();
    }

    /// By -1, 0 or 1. It stays where it is at either end.
    void turn(int offset);

private:
    void readItem();

    Playlist items_;
    std::vector<Slide> slides_;
    std::shared_ptr<const Footage> footage_;
    int item_ = 0;
    int slide_ = 0;
};

/// A prediction's choices as Markdown, each with a letter that a class can call out.
QString letteredChoices(const Page& page);

/// The right choice with its reply, or the right number. Empty for a page with no prediction.
QString answerTo(const Page& page);

/// The settings that solve a task, by the names of their controls where it can, and with their
/// units. For a written answer, the words that lead in to the model answer.
QString solutionOf(const Page& page);

} // namespace impulselab
