#include "gui/workshop/film_view.h"

#include "gui/charts/chart_view.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"
#include "gui/workshop/case_figure.h"

#include <QPushButton>
#include <QSlider>
#include <nlohmann/json.hpp>

namespace impulselab {

using workshop::Film;

class FilmPicture : public QWidget {
public:
    FilmPicture(const QString& title, Ink (*ink)()) : ink_(ink) {
        setAccessibleName(title);
        setMinimumSize(100, 120);
    }

    void show(std::optional<Film> film, const Aabb& region) {
        film_ = std::move(film);
        region_ = region;
        showStep(0);
    }

    void showStep(int step) {
        step_ = step;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        paintOnGrid(*this, region_, [this](Sketch& sketch) {
            sketch.legend(Glyph::Line, ink_(), accessibleName());
            if (!film_) {
                sketch.label(region_.centre(), Words::tr("nothing to play yet"), theme::softInk());
            }
            for (BodyId id = 0; film_ && id < std::ssize(film_->bodies()); ++id) {
                drawBody(sketch, *film_, id);
            }
        });
    }

private:
    void drawBody(Sketch& sketch, const Film& film, BodyId id) const {
        const Body& body = film.bodies()[id];
        const Pose& pose = film.at(step_, id).pose;
        if (!body.isStatic() && !sketch.camera().visible().grown(1).contains(pose.position)) {
            sketch.label(sketch.camera().nearestInView(pose.position, 12), Words::tr("out of view"),
                         ink_().colour);
            return;
        }
        sketch.shape(body.shape, pose, {},
                     body.isStatic() ? theme::staticBody() : theme::bodyColour(id));
        const Transform frame = Transform::of(pose);
        sketch.line(frame.toWorld({body.shape.radius() / 2, 0}),
                    frame.toWorld({body.shape.radius(), 0}), Ink().faint());
        for (int step = 0; step < step_; ++step) {
            sketch.line(film.at(step, id).pose.position, film.at(step + 1, id).pose.position,
                        {ink_().colour, 1.2});
        }
    }

    Ink (*ink_)();
    std::optional<Film> film_;
    Aabb region_{{-1, -1}, {1, 1}};
    int step_ = 0;
};

namespace {

Aabb regionOf(const Film& film) {
    Aabb all = film.range(1);
    for (BodyId id = 0; id < std::ssize(film.bodies()); ++id) {
        all = film.bodies()[id].isStatic() ? all : merged(all, film.range(id));
    }
    return all.grown(1.1);
}

Curve energyOf(const Film& film, const QString& label, const Ink& ink) {
    Curve curve{label, ink.pen()};
    for (int step = 0; step <= film.steps(); ++step) {
        curve.points.append({film.timeAt(step), film.energyAt(step)});
    }
    return curve;
}

} // namespace

FilmView::FilmView(QWidget* parent)
    : QWidget(parent), yours_(new FilmPicture(tr("your engine"), inkOfYours)),
      ours_(new FilmPicture(tr("ours"), inkOfOurs)), play_(newButton(tr("Play"), "playFilm")),
      time_(named(new QSlider(Qt::Horizontal), "filmTime")),
      chart_(named(new ChartView, "energyOfBoth")) {
    time_->setAccessibleName(tr("Time"));
    chart_->offerMenu(false);
    QVBoxLayout* column = newColumn(
        {holding(newRow({yours_, ours_}, 0, 2)), holding(newRow({play_, time_}, 6, 10)), chart_}, 0,
        0);
    column->setStretch(0, 3);
    column->setStretch(2, 2);
    setLayout(column);

    ticks_.setInterval(16);
    connect(&ticks_, &QTimer::timeout, this, [this] {
        time_->setValue(startedAt_ +
                        static_cast<int>(static_cast<double>(clock_.elapsed()) / 1000 / dt_));
        if (time_->value() == time_->maximum()) {
            setPlaying(false);
        }
    });
    connect(play_, &QPushButton::clicked, this, [this] { setPlaying(!ticks_.isActive()); });
    connect(time_, &QSlider::actionTriggered, this, [this] { setPlaying(false); });
    connect(time_, &QSlider::valueChanged, this, &FilmView::showStep);
    connect(&chart_->plot(), &Plot::clicked, this, [this](double time) {
        setPlaying(false);
        time_->setValue(static_cast<int>(std::lround(time / dt_)));
    });
}

void FilmView::showOutcome(const workshop::FilmCase& asked, const workshop::Outcome& outcome) {
    const workshop::Json answer = asked.ours();
    const Film ours = asked.filmOf(workshop::Answer(answer));
    const std::optional<Film> yours =
        outcome.answer ? std::optional(asked.filmOf(workshop::Answer(*outcome.answer)))
                       : std::nullopt;
    time_->setValue(0);
    time_->setMaximum(ours.steps());
    dt_ = ours.timeAt(1);
    ours_->show(ours, regionOf(ours));
    yours_->show(yours, regionOf(ours));

    ChartData chart{tr("Energy (J)"), tr("time (s)"), {energyOf(ours, tr("ours"), inkOfOurs())}};
    if (yours) {
        chart.curves.append(energyOf(*yours, tr("yours"), inkOfYours()));
    }
    chart_->setData(chart);
    setPlaying(true);
}

void FilmView::hideEvent(QHideEvent* /*event*/) {
    setPlaying(false);
}

void FilmView::setPlaying(bool playing) {
    play_->setText(playing ? tr("Pause") : tr("Play"));
    if (!playing) {
        ticks_.stop();
        return;
    }
    startedAt_ = time_->value() == time_->maximum() ? 0 : time_->value();
    clock_.start();
    ticks_.start();
}

void FilmView::showStep(int step) {
    yours_->showStep(step);
    ours_->showStep(step);
    chart_->plot().setCursorAt(step * dt_);
}

} // namespace impulselab
