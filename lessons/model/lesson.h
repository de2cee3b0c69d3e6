#pragma once

#include "engine/playback/setup.h"
#include "lessons/model/controls.h"
#include "lessons/model/drawing.h"
#include "lessons/model/instruments.h"
#include "lessons/text/display.h"
#include "lessons/text/pictures.h"

#include <QList>
#include <QString>
#include <QStringList>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace impulselab {

/// Something wrong with a lesson. The message names the file, the line and the cause.
class LessonError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Something that the lesson says, and that the checker holds the engine to.
struct Claim {
    enum class When : std::uint8_t { AtEnd, AtStart, BeforeSolving, InCopy };

    Expression expression;
    int line = 0;
    When when = When::AtEnd;

    /// With a number, the expression must give it, to the digits that are written. Without, the
    /// expression must hold.
    std::optional<double> stated{};
    double lastDigit = 0;

    bool holdsFor(double value) const {
        return stated ? std::abs(value - *stated) <= 0.5001 * lastDigit : value != 0;
    }
};

struct Choice {
    QString text;
    bool isRight = false;
    int line = 0;
    QString reply{};
    std::optional<Expression> means{}; ///< What would hold at the end if it were right.
};

struct NumberAnswer {
    double value = 0;
    QString unit{};
    double tolerance = 0;
    std::optional<Expression> measured{};

    bool accepts(double given) const { return std::abs(given - value) <= tolerance * (1 + 1e-9); }
};

/// Asked before the run. It has choices or a number.
struct Prediction {
    QList<Choice> choices;
    std::optional<NumberAnswer> number;

    /// A guess is the index of a choice, or the number itself.
    double rightGuess() const;
    bool accepts(double guess) const;
    QString textOf(double guess) const;
};

struct Task {
    std::optional<Expression> goal;
    std::vector<std::string> solution;       ///< Assignments to the page's properties.
    std::optional<Destination> solutionStop; ///< Where the solution takes the cursor.
};

/// Carries out one of a solution's assignments. Its value may be a quantity such as measured_e.
/// Throws SceneError.
void assignSolution(Scene& scene, const std::string& assignment);

/// In characters.
inline constexpr int longestWrittenAnswer = 2000;

struct Page;

/// What a page's `web:` directions say. `forTheWeb` applies it.
struct WebWording {
    bool isLeftOut = false;
    std::shared_ptr<const Page> reworded; ///< The page as it reads with the other words, if any.
    QStringList acceptedWords;            ///< Those that the author says are true on the web.
};

struct Page {
    QString title;
    QString id; ///< From its heading, if that has one.

    /// A digest of its question, or else of its text, by which it is known under another title.
    QString fingerprint;
    int line = 0;
    bool isStandIn = false;     ///< For one that could not be read.
    bool isForBuilders = false; ///< The physics path leaves it out.
    std::string stage;          ///< Of the workshop, which the page offers to open.
    LiveText text;
    LiveText conclusion; ///< Shown once the prediction has been tested, or the task done.
    Pictures pictures;
    WebWording web;

    Setup setup;
    QStringList changesInCopy; ///< Assignments. If it has any, a copy with them runs beside.
    std::optional<double> speed;
    std::optional<Aabb> view;
    bool closeUps = false;
    Panels panels;
    Instruments instruments;
    Overlays overlays;
    std::optional<StepSize> stepSize;
    QList<Mark> marks;
    std::vector<Drawing> drawings;
    std::vector<ChartSetting> charts;
    std::string theory; ///< An expression, drawn dashed on the energy chart.

    std::vector<Slider> sliders;
    std::vector<Options> options;
    std::vector<Draggable> handles;
    BodyId dropped = noBody; ///< The ball for which the student types heights of their own.

    std::optional<Prediction> prediction;
    std::optional<Task> task;
    bool isWritten = false; ///< It asks for an answer in words. Its conclusion is the model answer.
    QStringList hints;
    std::vector<Claim> claims;
    std::vector<double> givenNumbers; ///< Those that the page itself hands to the engine.

    /// The scene that runs beside that one. Throws SceneError.
    Scene copyOf(Scene scene) const;

    bool hasStepButtons() const { return stepSize || panels.testFlag(Panel::Phases); }
    bool asks() const { return prediction || task || isWritten; }

    /// The words of its question: the last that are in bold, or else its last paragraph.
    QString question() const;
};

struct GlossaryEntry {
    QStringList forms; ///< The word, and other ways in which it is written.
    QString meaning;
};
using Glossary = QList<GlossaryEntry>;

struct Lesson {
    QString id; ///< From its header, and so it may be empty; for one of the course's, its folder.
    QString title;
    QString summary;
    QString part; ///< Of a course, such as "Motion".
    Glossary glossary;
    std::vector<Page> pages;
    QStringList files; ///< All that it was read from.

    bool isBuiltIn() const { return files.value(0).startsWith(':'); }
};

/// The two ways through the course.
enum class CoursePath : std::uint8_t { Physics, Engine };

inline constexpr std::array coursePathNames{"physics", "engine"};

} // namespace impulselab
