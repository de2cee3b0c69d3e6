#include "gui/sandbox/film/dialog/film_review.h"

#include "engine/measurement/conversion.h"
#include "engine/measurement/units.h"
#include "gui/sandbox/data/import_plan.h"
#include "gui/sandbox/film/swing.h"
#include "gui/text/measurement_words.h"
#include "gui/text/words.h"
#include "video/tracking/bounce_check.h"

#include <QRegularExpression>

namespace impulselab {
namespace {

/// Fills in a review, a part at a time. A part that lacks something throws DataError, whose message
/// says what to do.
class FilmReviewer {
    Q_DECLARE_TR_FUNCTIONS(FilmReviewer)

public:
    FilmReviewer(const Tracker& tracker, const Markings& markings, const TypedAboutFilm& typed)
        : markings_(markings), typed_(typed), video_(*tracker.video()),
          experiment_{markings.subject, tracker.video(), tracker.steadying(), markings.part} {}

    FilmReview review() && {
        try {
            readTracks();
            if (markings_.subject == FilmSubject::Ball) {
                measureBounces();
            } else {
                countMarks();
            }
            readFrameRate();
            findScale();
            readMasses();
            experiment_.doubt = review_.doubts.join(' ');
            review_.experiment = std::move(experiment_);
        } catch (const DataError& missing) {
            review_.nextStep = asSentence(missing.what());
        }
        return std::move(review_);
    }

private:
    [[noreturn]] static void require(const QString& step) { throw DataError(step.toStdString()); }

    void doubt(const QString& sentence) {
        if (!sentence.isEmpty() && !review_.doubts.contains(sentence)) {
            review_.doubts.append(sentence);
        }
    }

    void explain(const QString& sentence) {
        review_.details = (review_.details + ' ' + sentence).trimmed();
    }

    void doubtTrack(const QString& sentence) {
        if (!sentence.isEmpty()) {
            doubt(sentence);
            review_.asksForClick = true;
            review_.nextStep =
                markings_.subject == FilmSubject::Ball && !markings_.things.front().click
                    ? tr("Click on the ball in any frame, and it will be followed from there. If "
                         "this is a film of carts or a pendulum, choose that above.")
                    : tr("Play the film and check the marks. You can click in another frame, "
                         "correct single marks, or trim the film.");
        }
    }

    void readTracks() {
        doubt(video_.warning());
        for (const MarkedThing& thing : markings_.things) {
            experiment_.tracks.push_back(thing.track);
            review_.readings.push_back(
                readingsOf(thing.track, video_, experiment_.steadying, markings_.part));
            if (thing.click || !thing.track.marks.empty()) { // Otherwise the result says it all.
                doubtTrack(thing.track.doubt);
            }
        }
    }

    void measureBounces() {
        const CheckedBounces checked = checkBounces(review_.readings.front());
        if (!review_.readings.front().heights.empty()) {
            doubtTrack(checked.doubt);
        }
        review_.bounces = checked.bounces;
        if (!checked.bounces) {
            review_.result = tr("No bouncing ball was found");
            review_.asksForClick = true;
            require(tr("go to a frame in which you can see the ball clearly, and click on it. If "
                       "this is a film of carts or a pendulum, choose that above"));
        }
        const std::vector<MeasuredPeak>& peaks = checked.bounces->peaks;
        review_.result = tr("e = %1").arg(formatEstimate(restitutionOf(peaks).overall));
        explain(peaks.size() == 2 ? tr("This comes from one bounce.")
                                  : tr("This comes from %1 bounces.").arg(peaks.size() - 1));
    }

    void countMarks() {
        constexpr std::size_t fewestMarks = 8;
        std::size_t marks = video_.times().size();
        for (const TrackReadings& readings : review_.readings) {
            marks = std::min(marks, readings.across.size());
        }
        if (marks >= fewestMarks) {
            review_.result = tr("Followed in %1 frames").arg(marks);
            return;
        }
        review_.asksForClick = true;
        if (markings_.subject == FilmSubject::TwoCarts) {
            require(tr("go to a frame in which the carts are apart, and click on each of them"));
        }
        require(markings_.subject == FilmSubject::Cart
                    ? tr("go to a frame in which you can see the cart clearly, and click on it")
                    : tr("go to a frame in which you can see the bob clearly, and click on it"));
    }

    void readFrameRate() {
        if (typed_.frameRate.trimmed().isEmpty()) {
            return;
        }
        const std::optional<double> rate = readTypedNumber(typed_.frameRate);
        if (!rate || *rate < 1 || *rate > 100'000) {
            review_.doubtsFrameRate = true;
            require(tr("type the real frame rate as a number, such as 240, or leave it empty"));
        }
        experiment_.slowness = *rate * video_.interval();
    }

    /// In metres.
    double typedLength() const {
        static const QRegularExpression numberAndUnit(R"(^\s*(.*\d)\s*(\p{L}+)\s*$)");
        const QRegularExpressionMatch match = numberAndUnit.match(typed_.length);
        const std::optional<double> number = readTypedNumber(match.captured(1));
        const Unit* unit = unitNamed(match.captured(2).toStdString());
        if (!number || *number <= 0 || unit == nullptr || unit->base != "m") {
            require(tr("type the known length with its unit, such as 30 cm"));
        }
        return *number * unit->size;
    }

    /// The metres to a pixel at which g has its usual value.
    std::optional<double> scaleThatGravityGives() const {
        if (review_.bounces) {
            return scaleFromGravity(*review_.bounces, 1 / experiment_.slowness, usualGravity_);
        }
        return markings_.subject == FilmSubject::Pendulum
                   ? pendulumScaleFromGravity(review_.readings.front(), experiment_.slowness)
                   : std::nullopt;
    }

    void findScale() {
        const std::optional<double> fromGravity = scaleThatGravityGives();
        const bool isLengthTyped = !typed_.length.trimmed().isEmpty();
        if (fromGravity && !isLengthTyped) {
            useScaleFromGravity(*fromGravity);
            return;
        }
        const double pixels =
            markings_.ruler ? length(markings_.ruler->to - markings_.ruler->from) : 0;
        if (pixels < 1) {
            require(
                markings_.subject == FilmSubject::Pendulum && !fromGravity
                    ? tr("no steady swing was found, so g cannot give the scale. Choose “Measure "
                         "a length”, and drag along something of known length")
                    : tr("to set the scale, choose “Measure a length”, and drag along something "
                         "of known length"));
        }
        experiment_.metresPerPixel = typedLength() / pixels;
        if (fromGravity) {
            checkGravity(usualGravity_ * experiment_.metresPerPixel / *fromGravity);
        }
    }

    void useScaleFromGravity(double metresPerPixel) {
        experiment_.metresPerPixel = metresPerPixel;
        if (markings_.ruler) {
            explain(tr("Type the length of the line that you drew, and it will set the scale."));
        }
        if (!review_.bounces) {
            explain(tr("With the scale that g gives, the picture is %1 high.")
                        .arg(formatMeasure(video_.facts().size.height() * metresPerPixel, "m")));
            return;
        }
        const QString drop =
            formatMeasure(review_.bounces->peaks.front().height * metresPerPixel, "m");
        if (isDropImplausible(*review_.bounces, experiment_.slowness)) {
            doubt(tr("With the scale that g gives, the ball falls from %1, which is unlikely.")
                      .arg(drop));
            doubtFrameRate(tr("If this is a slow-motion film, type its real frame rate."));
        } else {
            explain(tr("With the scale that g gives, the ball falls from %1.").arg(drop));
        }
    }

    void checkGravity(double gravity) {
        // A rule that is held a little nearer to the camera than the ball is can explain this much.
        constexpr double plausibleShare = 0.15;
        const QString measured = formatMeasure(gravity, "m/s²");
        if (std::abs(gravity / usualGravity_ - 1) <= plausibleShare) {
            explain(tr("With your length, g comes out as %1.").arg(measured));
            return;
        }
        doubt(tr("With the length that was given, g comes out as %1, which is far from %2.")
                  .arg(measured, formatMeasure(usualGravity_, "m/s²")));
        const double rate =
            experiment_.slowness / video_.interval() * std::sqrt(usualGravity_ / gravity);
        doubtFrameRate(tr("Check the length. If this is a slow-motion film, type its real frame "
                          "rate: about %1 frames a second would make g right.")
                           .arg(formatNumber(rate, 2)));
    }

    void doubtFrameRate(const QString& step) {
        review_.doubtsFrameRate = true;
        review_.nextStep = (review_.nextStep + ' ' + step).trimmed();
    }

    void readMasses() {
        for (std::size_t i = 0; i < markings_.things.size(); ++i) {
            experiment_.masses.push_back(
                massTypedInGrams(typed_.masses.value(static_cast<qsizetype>(i))));
        }
        if (markings_.subject != FilmSubject::TwoCarts) {
            return;
        }
        if (experiment_.masses[0].has_value() != experiment_.masses[1].has_value()) {
            require(tr("type the masses of both carts, or of neither if they are equal"));
        }
        if (!experiment_.masses[0]) {
            explain(tr("The masses of the carts are taken as equal."));
        }
    }

    const Markings& markings_;
    const TypedAboutFilm& typed_;
    const Video& video_;
    double usualGravity_ = length(Settings{}.gravity);
    FilmExperiment experiment_;
    FilmReview review_;
};

} // namespace

FilmReview reviewFilm(const Tracker& tracker, const Markings& markings,
                      const TypedAboutFilm& typed) {
    return FilmReviewer(tracker, markings, typed).review();
}

} // namespace impulselab
