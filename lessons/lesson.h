#pragma once

#include "engine/playback/setup.h"

#include <QFlags>
#include <QList>
#include <QString>

namespace impulselab {

/// Something wrong with a lesson. The message names the file, the line and the cause.
class LessonError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The parts of the window that a page can ask for, beyond the scene and the play button.
enum class Panel : std::uint16_t {
    Energy = 1,
    Velocity = 2,
    Phases = 4,
    Explain = 8,
    Steps = 16,
    Source = 32,
    Timeline = 64,
    Breakpoints = 128,
    Ledger = 256,
    Inspector = 512 ///< The sandbox's alone.
};
using Panels = QFlags<Panel>;

/// What the canvas can draw between steps.
enum class Overlay : std::uint16_t {
    Boxes = 1,
    Quadtree = 2,
    Contacts = 4,
    Impulses = 8,
    Velocity = 16,
    Momentum = 32,
    Forces = 64,
    Centres = 128,
    Trails = 256
};
using Overlays = QFlags<Overlay>;

/// As lessons and scenes name them.
inline const std::map<std::string, Overlay> overlayNames{
    {"boxes", Overlay::Boxes},       {"quadtree", Overlay::Quadtree},
    {"contacts", Overlay::Contacts}, {"impulses", Overlay::Impulses},
    {"velocity", Overlay::Velocity}, {"momentum", Overlay::Momentum},
    {"forces", Overlay::Forces},     {"centres", Overlay::Centres},
    {"trails", Overlay::Trails}};

struct Slider {
    std::string path;
    double min = 0;
    double max = 1;
    QString label{};

    /// Throws SceneError unless it names a number of the scene, and runs upwards within its range.
    void check(Scene& scene) const;

    friend bool operator==(const Slider&, const Slider&) = default;
};

/// A labelled level or upright line on the canvas.
struct Mark {
    bool isLevel = true;
    double at = 0;
    QString label{};
};

/// Markdown, with {{expression | unit}} where a live value belongs.
struct LiveText {
    struct Value {
        Expression expression;
        QString unit;
        QString textAfter{};
    };

    QString start;
    std::vector<Value> values;

    QString at(const Moment& moment) const;
};

/// Something that the lesson states, and that must hold where the page's run ends.
struct Claim {
    Expression holds;
    int line = 0;
};

struct Choice {
    QString text;
    bool isRight = false;
    QString reply{};
};

struct NumberAnswer {
    double value = 0;
    QString unit{};
    double tolerance = 0;
    std::optional<Expression> measured{};

    bool accepts(double given) const { return std::abs(given - value) <= tolerance; }
};

/// Asked before the run. It has choices or a number.
struct Prediction {
    QList<Choice> choices;
    std::optional<NumberAnswer> number;
};

struct Task {
    std::optional<Expression> goal;
    std::vector<std::string> solution;       ///< Assignments to the page's properties.
    std::optional<Destination> solutionStop; ///< Where the solution takes the cursor.
};

struct Page {
    QString title;
    int line = 0;
    LiveText text;
    LiveText conclusion; ///< Shown once the prediction has been tested, or the task done.

    Setup setup;
    std::optional<Aabb> view;
    Panels panels;
    Overlays overlays;
    std::optional<StepSize> stepSize;
    std::vector<Slider> sliders;
    QList<Mark> marks;
    std::string theory; ///< An expression, drawn dashed on the energy chart.

    std::optional<Prediction> prediction;
    std::optional<Task> task;
    QStringList hints;
    std::vector<Claim> claims;
};

struct Lesson {
    QString id; ///< The name of its folder.
    QString title;
    QString summary;
    std::vector<Page> pages;
};

} // namespace impulselab
