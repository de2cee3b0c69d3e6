#include "gui/sandbox/data/data_bar.h"

#include "engine/scene/property_path.h"
#include "gui/charts/analysis.h"
#include "gui/sandbox/data/import_plan.h"
#include "gui/text/measurement_words.h"
#include "gui/text/words.h"
#include "gui/widgets/flow_layout.h"
#include "gui/widgets/widgets.h"
#include "gui/widgets/word_box.h"

#include <QLineEdit>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace impulselab {
namespace {

/// The chosen one, and one of each other quantity that has its unit, such as an x with a y.
std::vector<Measurement> fittedWith(const Measurement& chosen, const Scene& scene) {
    const std::vector<std::string> names = bodyNames(scene);
    std::vector<Measurement> together{chosen};
    for (const Measurement& other : scene.measurements) {
        const std::optional<Quantity> quantity = quantityOf(other, names);
        if (quantity && quantity->unit == findQuantity(chosen.quantity, names).unit &&
            !other.readings.points().empty() &&
            std::ranges::count(together, other.quantity, &Measurement::quantity) == 0) {
            together.push_back(other);
        }
    }
    return together;
}

/// Of a ball that is thrown or dropped. For anything else there is no telling.
std::vector<std::string> likelyUnknowns(const std::vector<Measurement>& measurements) {
    const std::string& first = measurements.front().quantity;
    const std::string owner = first.substr(0, first.rfind('.'));
    const auto has = [&](const char* part) {
        return std::ranges::count(measurements, owner + part, &Measurement::quantity) > 0;
    };
    if (has(".x") && has(".y")) {
        return {owner + ".velocity.x", owner + ".velocity.y"};
    }
    return has(".y") || has(".vy") ? std::vector{owner + ".restitution", owner + ".position.y"}
                                   : std::vector<std::string>();
}

} // namespace

DataBar::DataBar(Editor& editor)
    : editor_(editor), chooser_(named(withRole(new QToolButton, "quiet"), "measurements")),
      find_(newButton(tr("Find e"), "findRestitution")), fit_(newButton({}, "fitScene")),
      progress_(named(withRole(new QProgressBar, "share"), "fitProgress")),
      result_(named(newLabel({}), "dataResult")),
      doubt_(named(newLabel({}, "wrong"), "dataDoubt")) {
    giveMenu(*chooser_, new QMenu(chooser_));
    chooser_->setAccessibleName(tr("Measurements"));
    find_->setToolTip(tr("Find the peaks of the bounces, and the restitution that they give"));
    progress_->setTextVisible(false);
    progress_->setAccessibleName(tr("How far the fit has got"));
    result_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* column = newColumn(
        {holding(new FlowLayout({chooser_, find_, fit_}, 6)), progress_, result_, doubt_}, 0, 4);
    column->setContentsMargins(10, 5, 8, 5);
    setLayout(column);

    connect(chooser_->menu(), &QMenu::aboutToShow, this, [this] { fillMenu(*chooser_->menu()); });
    connect(find_, &QPushButton::clicked, this, &DataBar::findRestitution);
    connect(fit_, &QPushButton::clicked, this, [this] {
        if (fitting_.isRunning()) {
            fitting_.cancel();
            say(tr("The fit was cancelled. The scene is as it was."));
        } else {
            askWhatToFit();
        }
    });
    connect(&fitting_, &BackgroundWork::progressed, this,
            [this](double share) { progress_->setValue(static_cast<int>(100 * share)); });
    connect(&fitting_, &BackgroundWork::failed, this,
            [this](const QString& cause) { say(tr("There is no fit: %1.").arg(cause)); });
    // A fit is of the scene as it was.
    const auto startAfresh = [this] {
        const bool wasFitting = fitting_.isRunning();
        fitting_.cancel();
        finding_.cancel();
        wasFitting ? say(tr("The fit was stopped, since the scene has changed.")) : refresh();
    };
    connect(&editor.document(), &SceneDocument::edited, this, startAfresh);
    connect(&editor.session(), &Session::opened, this, [this, startAfresh] {
        index_ = 0;
        startAfresh();
    });
    refresh();
}

const Measurement* DataBar::current() const {
    const std::vector<Measurement>& all = editor_.draft().scene.measurements;
    return all.empty() ? nullptr : &all[std::min(index_, all.size() - 1)];
}

void DataBar::refresh() {
    const Measurement* measurement = current();
    setVisible(measurement != nullptr);
    if (measurement == nullptr) {
        return;
    }
    const bool isOfScene = quantityOf(*measurement, bodyNames(editor_.draft().scene)).has_value();
    const bool hasReadings = !measurement->readings.points().empty();
    chooser_->setText(
        fontMetrics()
            .elidedText(toQString(measurement->name), Qt::ElideMiddle, 12 * fontMetrics().height())
            .replace('&', "&&") +
        " ▾");
    find_->setVisible(hasReadings && measurement->quantity.ends_with(".y"));
    fit_->setVisible(hasReadings && isOfScene);
    fit_->setText(fitting_.isRunning() ? tr("Cancel") : tr("Fit the scene…"));
    progress_->setVisible(fitting_.isRunning());
    result_->setText(isOfScene ? findingsInWords(*measurement)
                               : tr("These are of %1, which the scene does not have.")
                                     .arg(toQString(measurement->quantity)));
    result_->setVisible(!result_->text().isEmpty());
    doubt_->setText(doubtsInWords(editor_.draft().scene.measurements));
    doubt_->setVisible(!doubt_->text().isEmpty());
}

void DataBar::say(const QString& text) {
    refresh();
    result_->setText(text);
    result_->show();
}

void DataBar::fillMenu(QMenu& menu) {
    menu.clear();
    const std::vector<Measurement>& all = editor_.draft().scene.measurements;
    for (std::size_t i = 0; i < all.size(); ++i) {
        addCheckable(menu, toQString(all[i].name), &all[i] == current(), [this, i] {
            index_ = i;
            refresh();
            showBeside(ChartKind::Residuals);
        });
    }
    menu.addSeparator();
    if (current()->quantity.ends_with(".y")) {
        menu.addAction(tr("Give the ball's mass…"), this, &DataBar::askForMass);
    }
    menu.addAction(tr("Bring in more…"), this, &DataBar::moreWanted);
    menu.addAction(tr("Remove these"), this, [this, index = current() - all.data()] {
        editor_.changeStart(tr("remove measurements"), [&](Draft& draft) {
            draft.scene.measurements.erase(draft.scene.measurements.begin() + index);
            // This menu goes with the last measurement, and it is the only way to remove the film.
            if (draft.scene.measurements.empty()) {
                draft.film = nullptr;
            }
        });
    });
    if (editor_.draft().film) {
        menu.addAction(tr("Remove the film"), this, [this] {
            editor_.changeStart(tr("remove the film"), [](Draft& draft) { draft.film = nullptr; });
        });
    }
}

void DataBar::askForMass() {
    const std::optional<double> known = current()->mass;
    auto* grams =
        named(new QLineEdit(known ? editableNumber(1000 * *known, 6) : ""), "measuredMass");
    askInForm(this, tr("The mass of the ball"), {{tr("Mass (g)"), grams}},
              tr("With the mass, the energy lost is shown in joules. The scene's ball gets the "
                 "same mass."),
              [this, grams, index = current() - editor_.draft().scene.measurements.data()] {
                  const std::optional<double> mass = massTypedInGrams(grams->text());
                  editor_.changeStart(tr("give the ball's mass"), [&](Draft& draft) {
                      Measurement& measurement = draft.scene.measurements.at(index);
                      measurement.mass = mass;
                      const BodyId ball =
                          bodyOfQuantity(measurement.quantity, bodyNames(draft.scene));
                      if (mass && ball != noBody) {
                          draft.scene.bodies[ball].mass = *mass;
                      }
                  });
              });
}

void DataBar::showNewest() {
    index_ = editor_.draft().scene.measurements.size() - 1;
    refresh();
    showBeside(ChartKind::Residuals);
    replay();
}

void DataBar::showBeside(ChartKind second) {
    const Measurement& measurement = *current();
    if (const BodyId body =
            bodyOfQuantity(measurement.quantity, editor_.session().playback().names());
        body != noBody) {
        editor_.session().select(body);
    }
    std::vector<ChartSetting> charts(2);
    const bool hasReadings = !measurement.readings.points().empty();
    charts[0].kind = hasReadings ? ChartKind::Custom : ChartKind::Peaks;
    charts[0].upwards = measurement.quantity;
    charts[1].kind = hasReadings ? second : ChartKind::Shares;
    emit chartsWanted(charts);
}

void DataBar::replay() {
    editor_.session().reset();
    editor_.session().play();
}

void DataBar::findRestitution() {
    say(tr("Looking for bounces…"));
    finding_.compute(
        [readings = current()->readings](const Job&) { return findBounces(readings.points()); },
        std::bind_front(&DataBar::useBounces, this,
                        current() - editor_.draft().scene.measurements.data()));
    finding_.waitBriefly();
}

void DataBar::useBounces(std::ptrdiff_t index, const std::optional<Bounces>& bounces) {
    if (!bounces) {
        say(tr("No bounce was found. A bounce needs a fall, a sharp turn and a rise, with at least "
               "four readings on each side."));
        return;
    }
    editor_.changeStart(tr("find e"), [&](Draft& draft) {
        draft.scene.measurements[index].peaks = bounces->peaks;
    });
    say((restitutionInWords(bounces->peaks) + ' ' + peaksLeftOutInWords(bounces->peaksLeftOut))
            .trimmed());
    showBeside(ChartKind::Shares);
    replay();
}

void DataBar::askWhatToFit() {
    const Playback& playback = editor_.session().playback();
    QList<Worded> offered = propertiesToOffer(playback);
    const std::vector<Measurement> together = fittedWith(*current(), editor_.draft().scene);
    QStringList names;
    for (const Measurement& measurement : together) {
        names.append(tr("“%1”").arg(toQString(measurement.name)));
    }
    std::vector<std::string> first = fitted_.empty() ? likelyUnknowns(together) : fitted_;
    std::erase_if(first, [&](const std::string& path) {
        return std::ranges::count(offered, path, &Worded::name) == 0;
    });
    offered.prepend({tr("nothing"), ""});
    QList<std::pair<QString, QWidget*>> rows;
    QList<WordBox*> boxes;
    for (std::size_t i = 0; i < SceneFit::mostProperties; ++i) {
        boxes.append(new WordBox("fitProperty", tr("A property to vary"), offered));
        boxes.back()->setValue(i < first.size() ? first[i] : "");
        rows.append({i == 0 ? tr("Vary") : tr("and"), boxes.back()});
    }
    askInForm(this, tr("Fit the scene"), rows,
              tr("The engine is run until it matches %1. The scene's own values are the first "
                 "guess.")
                  .arg(QLocale().createSeparatedList(names)),
              [this, boxes, together] {
                  SceneFit fit{together};
                  for (const WordBox* box : boxes) {
                      fit.properties.push_back(box->value());
                  }
                  std::erase(fit.properties, "");
                  startFit(fit);
              });
}

void DataBar::startFit(const SceneFit& fit) {
    checkSceneFit(editor_.draft().scene, fit);
    fitting_.compute(
        [fit, scene = editor_.draft().scene](const Job& job) {
            const std::optional<FittedScene> result = fitScene(
                scene, fit, [&](double share) { job.report(share); },
                [&] { return job.isCancelled(); });
            if (!result) {
                throw JobCancelled();
            }
            return *result;
        },
        std::bind_front(&DataBar::useFit, this, fit));
    fitted_ = fit.properties;
    progress_->setValue(0);
    say(tr("Fitting…"));
}

void DataBar::useFit(const SceneFit& fit, const FittedScene& result) {
    const Playback& playback = editor_.session().playback();
    if (!result.inseparable.empty()) {
        QStringList titles;
        for (const std::size_t i : result.inseparable) {
            titles.append(tr("“%1”").arg(titleOfProperty(fit.properties[i], playback)));
        }
        say(tr("These measurements cannot separate %1: a change in one can make up for a change in "
               "another. The scene is unchanged. Set one of them to its real value, and fit the "
               "rest.")
                .arg(QLocale().createSeparatedList(titles)));
        return;
    }
    QStringList sentences;
    editor_.changeStart(tr("fit the scene"), [&](Draft& draft) {
        for (std::size_t i = 0; i < fit.properties.size(); ++i) {
            const BoundProperty property = findProperty(draft.scene, fit.properties[i]);
            const QString title = titleOfProperty(fit.properties[i], playback);
            if (std::isinf(result.values[i].uncertainty)) {
                sentences.append(tr("%1: these measurements do not tell.").arg(title));
            } else {
                sentences.append(tr("%1: %2.").arg(
                    title, formatEstimate(result.values[i], toQString(property.info.unit))));
            }
            property.set(std::clamp(roundedTo(result.values[i].value, 6), property.info.range.min,
                                    property.info.range.max));
        }
    });
    sentences.append(
        tr("The RMS residual is %1.")
            .arg(formatMeasure(
                result.rms,
                toQString(quantityFor(fit.measurements.front().quantity, playback.names()).unit),
                2)));
    sentences.append(warningAbout(result.quality));
    say(sentences.join(' ').trimmed());
    showBeside(ChartKind::Residuals);
    replay();
}

} // namespace impulselab
