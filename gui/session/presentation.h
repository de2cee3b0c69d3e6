#pragma once

#include "gui/session/measures.h"
#include "gui/session/scene_film.h"
#include "lessons/model/lesson.h"

#include <QStringList>
#include <optional>

namespace impulselab {

/// The three ways in which the sandbox lays itself out.
enum class Arrangement : std::uint8_t { Build, Experiment, Step };

/// A further run of a scene in the presenter, with something changed.
struct FollowUp {
    QStringList changes{}; ///< Assignments, as PATH=VALUE.
    bool isBeside = false; ///< The changed scene runs beside the original.
    std::string question{};
    std::string description{};
    std::optional<double> duration{};
};

/// How a scene asks to be shown, in its `presentation`.
struct Presentation {
    std::optional<Aabb> view{};
    Overlays overlays = Overlays(Overlay::Velocity) | Overlay::Impulses;
    std::vector<ChartSetting> charts{{ChartKind::Energy}, {ChartKind::Velocity}};
    std::string theory{};
    std::vector<Slider> sliders{};
    BodyId selected = noBody;
    double speed = 1;
    std::optional<Arrangement> arrangement{}; ///< Without one, the sandbox stays as it is.

    Frame frame{};
    Measures measures{};
    bool hidesFilm = false;

    /// A condition at which playing stops, because the demo has shown all that it has to.
    std::string end{};

    // These are only read. Writing leaves them as the scene has them.
    std::string question{};           ///< The presenter asks it before the run.
    std::optional<double> duration{}; ///< The longest that the presenter plays before the result.
    std::vector<FollowUp> followUps{};
    std::string pauseAt{}; ///< The condition of the moment that matters, for the presenter.
    bool plays = false;
    double pictureTime = 0;
    std::shared_ptr<const SceneFilm> film{};

    /// What could not be used, and why. The scene opens all the same.
    QStringList problems{};

    static constexpr std::size_t mostItems = 100; ///< In each of its lists.

    /// The path of the scene's file is needed only to find its film.
    static Presentation of(const Scene& scene, const QString& scenePath = {});

    Setup setupFor(const Scene& scene) const;

    /// Keys that this program does not know stay as they are.
    void writeInto(Scene& scene) const;
};

/// These touch nothing else of the scene's presentation. An empty question removes the key.
std::string questionOf(const Scene& scene);
void setQuestion(Scene& scene, const std::string& question);

/// For a scene that is to be kept in that file. Null removes the key.
void setFilm(Scene& scene, const SceneFilm* film, const QString& scenePath = {});

} // namespace impulselab
