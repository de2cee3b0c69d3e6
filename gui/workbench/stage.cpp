#include "gui/workbench/stage.h"

#include "gui/canvas/other_run_view.h"
#include "gui/text/words.h"
#include "gui/theme/icon.h"
#include "gui/user/preferences.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/measure_menu.h"

#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>

namespace impulselab {
namespace {

constexpr int progressDelayMilliseconds = 250;

} // namespace

Stage::Stage(Session& session, const Comparison& comparison, QWidget* parent)
    : QWidget(parent), canvas_(new Canvas(session)), overlayMenu_(new QMenu(this)),
      overlays_(newOverlayButton(session)), measures_(newMeasureButton(session)),
      freeAxis_(named(new QToolButton, "freeAxis")),
      tools_(holding(newRow({withRole(freeAxis_, "quiet"), withRole(measures_, "quiet"),
                             withRole(overlays_, "quiet")},
                            3, 2))) {
    auto* fit = named(new QToolButton, "fit");
    fit->setIcon(iconNamed("fit"));
    fit->setAccessibleName(tr("Fit the scene"));
    fit->setToolTip(tr("Fit the scene (F)"));
    fit->setShortcut(Qt::Key_F);
    connect(fit, &QToolButton::clicked, canvas_, &Canvas::fit);

    freeAxis_->setText(tr("Free axis"));
    freeAxis_->setToolTip(tr("Turn an axis by hand, and hunt for a gap between two shapes"));
    freeAxis_->setCheckable(true);
    connect(freeAxis_, &QToolButton::toggled, this, [this, &session](bool on) {
        canvas_->stopFreeAxis();
        if (on && !canvas_->startFreeAxis()) {
            freeAxis_->setChecked(false);
            session.notices().post(tr("An axis needs two bodies to test."));
        }
    });

    auto* buttons = newRow({fit}, 0, 4);
    buttons->insertStretch(0);
    auto* floating = newColumn({newSearchBox(session)}, 6, 6);
    floating->insertStretch(0);
    floating->addLayout(buttons);
    canvas_->setLayout(floating);
    auto* other = new OtherRunView(*canvas_, comparison);
    canvas_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    other->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* views = newRow({}, 0, 0);
    views->addWidget(canvas_, 1);
    views->addWidget(other, 1);
    setLayout(views);

    connect(&session, &Session::bodiesChanged, this, [this] { freeAxis_->setChecked(false); });
}

void Stage::offerTools(bool offered) {
    tools_->setVisible(offered);

    canvas_->setCloseUps(offered && closeUps_->isChecked());
}

void Stage::offerFreeAxis(bool offered) {
    freeAxis_->setChecked(offered && freeAxis_->isChecked());
    freeAxis_->setVisible(offered);
}

void Stage::setOverlays(Overlays overlays) {
    for (QAction* action : overlayMenu_->actions()) {
        if (action->data().isValid()) {
            action->setChecked(overlays.testFlag(static_cast<Overlay>(action->data().toInt())));
        }
    }
}

QToolButton* Stage::newOverlayButton(Session& session) {
    using enum Overlay;
    const std::initializer_list<std::pair<Overlay, QString>> choices{
        {Overlay::Velocity, tr("Velocity")},
        {Momentum, tr("Momentum")},
        {Forces, tr("Forces on the selected body")},
        {Components, tr("Their components")},
        {Impulses, tr("Impulses")},
        {Labels, tr("Name, mass and speed")},
        {Collision, tr("Before and after an impact")},
        {Centres, tr("Centre of mass")},
        {Trails, tr("Trails")},
        {Boxes, tr("Bounding boxes (AABBs)")},
        {Overlay::Quadtree, tr("Quadtree, or other broad phase")},
        {Minkowski, tr("Minkowski difference")},
        {Contacts, tr("Contacts")},
        {Strobe, tr("A dot for each step")},
        {Overlay::Islands, tr("Islands")}};
    addFilmSwitch();
    for (const auto& choice : choices) {
        if (choice.first == Boxes) { // Those of the engine begin here.
            addFrameMenu(session);
            overlayMenu_->addSeparator();
        }
        QAction* action = overlayMenu_->addAction(choice.second);
        action->setCheckable(true);
        action->setData(static_cast<int>(choice.first));
        connect(action, &QAction::toggled, this, [this, overlay = choice.first](bool on) {
            canvas_->setOverlays(Overlays(canvas_->annotations().overlays).setFlag(overlay, on));
        });
    }
    overlayMenu_->addSeparator();
    QAction* fade = remembered(overlayMenu_->addAction(tr("Fade between steps")), "transitions");
    fade->setCheckable(true);
    fade->setChecked(true);
    connect(fade, &QAction::toggled, canvas_, &Canvas::setTransitions);

    closeUps_ = remembered(overlayMenu_->addAction(tr("Zoom in on each step")), "closeUps");
    closeUps_->setCheckable(true);
    closeUps_->setChecked(true);
    connect(closeUps_, &QAction::toggled, canvas_, &Canvas::setCloseUps);

    auto* button = named(new QToolButton, "overlays");
    button->setText(tr("Overlays"));
    giveMenu(*button, overlayMenu_);
    return button;
}

/// It is there only while the scene has a film.
void Stage::addFilmSwitch() {
    QAction* film = overlayMenu_->addAction(tr("The film"));
    film->setCheckable(true);
    film->setVisible(false);
    connect(film, &QAction::triggered, this, [this](bool on) { canvas_->hideFilm(!on); });
    connect(canvas_, &Canvas::filmChanged, film, [this, film] {
        film->setVisible(canvas_->footage() != nullptr);
        film->setChecked(!canvas_->hidesFilm());
    });
}

void Stage::addFrameMenu(Session& session) {
    QMenu* menu = overlayMenu_->addMenu(tr("Seen from"));
    connect(menu, &QMenu::aboutToShow, this, [menu, &session] {
        const Playback& playback = session.playback();
        std::vector<Frame> frames{{}, {noBody, true}};
        for (const BodyId body : {playback.frame().body, playback.selected()}) {
            if (body != noBody && frames.back().body != body) {
                frames.push_back({body});
            }
        }
        menu->clear();
        for (const Frame& frame : frames) {
            addCheckable(*menu, titleOf(frame, playback.names()), frame == playback.frame(),
                         [frame, &session] { session.setFrame(frame); });
        }
    });
}

QToolButton* Stage::newMeasureButton(Session& session) {
    auto* button = named(new QToolButton, "measure");
    button->setText(tr("Measure"));
    giveMenu(*button, new QMenu(button));
    connect(button->menu(), &QMenu::aboutToShow, this, [this, button, &session] {
        fillMeasureMenu(*button->menu(), *canvas_, session.playback().state().time);
    });
    return button;
}

QWidget* Stage::newSearchBox(Session& session) {
    auto* progress = new QProgressBar;
    QPushButton* cancel = newButton(tr("Cancel"), "cancelSearch");

    QWidget* box = holding(newRow({newLabel(tr("Running there…")), progress, cancel}, 6, 8), "bar");
    box->hide();

    // Most searches are over before a progress bar could be read.
    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, box, &QWidget::show);
    connect(cancel, &QPushButton::clicked, &session, &Session::pause);
    cancel->setShortcut(Qt::Key_Escape);
    connect(&session, &Session::searchProgressed, progress, [progress](double share) {
        progress->setMaximum(share > 0 ? 100 : 0);
        progress->setValue(qRound(100 * share));
    });
    connect(&session, &Session::activityChanged, box, [&session, box, delay] {
        box->hide();
        session.activity() == Session::Activity::Searching ? delay->start(progressDelayMilliseconds)
                                                           : delay->stop();
    });
    return box;
}

} // namespace impulselab
