#include "gui/presenter/presenter.h"

#include "gui/canvas/canvas.h"
#include "gui/canvas/film_reader.h"
#include "gui/canvas/other_run_view.h"
#include "gui/charts/time_chart.h"
#include "gui/course/page_controls.h"
#include "gui/session/scene_text.h"
#include "gui/theme/look.h"
#include "gui/widgets/prose.h"
#include "gui/widgets/shortcut_sheet.h"
#include "gui/widgets/widgets.h"

#include <QKeySequence>
#include <QLabel>
#include <QLayout>
#include <QLocale>
#include <QShortcut>
#include <QVBoxLayout>
#include <functional>
#include <utility>

namespace impulselab {
namespace {

/// Everything is laid out as on a screen this small, and then magnified to fill the real one.
constexpr QSizeF designSize(680, 510);
constexpr int slideMargin = 12;
constexpr int asideWidth = 260;

} // namespace

Presenter::Presenter(Talk talk, QWidget* parent)
    : QWidget(parent, Qt::Window), talk_(std::move(talk)), session_(new Session(this)),
      comparison_(new Comparison(*session_, this)),
      title_(named(newLabel({}, "slideTitle"), "slideTitle")), place_(newLabel({}, "caption")),
      caption_(named(new Prose("slide"), "caption")), aside_(new Prose("slideAside")),
      canvas_(new Canvas(*session_)),
      filmReader_(std::make_unique<FilmReader>(*canvas_, session_->notices())),
      charts_{new TimeChart(*session_, *comparison_), new TimeChart(*session_, *comparison_)},
      chartColumn_(holding(newColumn({charts_[0], charts_[1]}, 0, 4))),
      sentence_(named(newLabel({}, "prose"), "slideSentence")) {
    withRole(named(this, "presenter"), "paper");
    setWindowTitle(tr("Presenting – Impulse Lab"));
    setWindowModality(Qt::WindowModal);
    setAttribute(Qt::WA_DeleteOnClose);
    place_->setWordWrap(false);
    caption_->setAttribute(Qt::WA_TransparentForMouseEvents);
    sentence_->setAlignment(Qt::AlignTop);
    canvas_->setMinimumSize(1, 1);

    auto* heading = newRow({title_, place_}, 0, 8);
    heading->setStretchFactor(title_, 1);
    auto* stage = newRow({}, 0, 4);
    stage->addWidget(aside_, 0, Qt::AlignTop);
    pictures_ = newRow({}, 0, 4);
    pictures_->addWidget(canvas_, 5);
    pictures_->addWidget(new OtherRunView(*canvas_, *comparison_), 5);
    pictures_->addWidget(chartColumn_, 3);
    stage->addLayout(pictures_, 1);
    column_ = newColumn({caption_, sentence_}, 0, 6);
    column_->insertLayout(0, heading);
    column_->insertLayout(2, stage, 1);
    column_->setSizeConstraint(QLayout::SetNoConstraint);
    setLayout(column_);
    glass_ = new Glass(this);

    addKeys();
    connect(session_, &Session::changed, this, &Presenter::refresh);
    connect(session_, &Session::advanced, glass_, &Glass::erase);
    // A message box would stop the clicker.
    connect(&session_->notices(), &Notices::posted, this, [this](const QString& text) {
        notice_ = text;
        refresh();
    });
    filmReader_->startAfresh(talk_.footage());
    turn(0);
}

// The views refer to the session, which is an earlier child and so would go first.
Presenter::~Presenter() {
    closeSlide();
    filmReader_.reset();
    delete chartColumn_;
    delete canvas_;
}

void Presenter::showSweep(const ChartData& sweep) {
    auto* chart = named(new ChartView, "presentedSweep");
    pictures_->addWidget(chart, 4);
    hasSweep_ = true;
    chartColumn_->hide();
    chart->dropControls();
    chart->setData(sweep);
    glass_->raise();
}

void Presenter::fillScreen() {
    setGeometry(parentWidget()->screen()->geometry());
    showFullScreen();
    activateWindow();
}

void Presenter::addKeys() {
    using enum Glass::Mode;
    const auto on = [this](const QList<QKeySequence>& keys, const std::function<void()>& action) {
        auto* shortcut = new QShortcut(this);
        shortcut->setKeys(keys);
        connect(shortcut, &QShortcut::activated, this, [this, action] {
            notice_.clear();
            // While the screen is blank, a key only brings it back.
            glass_->mode() == Blank ? glass_->setMode(Clear) : action();
            refreshAfresh();
        });
    };
    const auto onUnlessAsking = [this, on](Qt::Key key, const std::function<void()>& action) {
        on({key}, [this, action] {
            if (!walk_->player().run().awaitsPrediction()) {
                action();
            }
        });
    };
    on({Qt::Key_PageDown}, [this] { forward(); });
    on({Qt::Key_PageUp}, [this] { back(); });
    on({Qt::CTRL | Qt::Key_PageDown}, [this] { turn(1); });
    on({Qt::CTRL | Qt::Key_PageUp}, [this] { turn(-1); });
    on({Qt::Key_B, Qt::Key_Period}, [this] { toggle(Blank); });
    on({Qt::Key_S}, [this] { toggle(Spotlight); });
    on({Qt::Key_D}, [this] { toggle(Pen); });
    on({Qt::Key_E}, [this] { glass_->erase(); });
    on({Qt::Key_F}, [this] { canvas_->fit(); });
    on({Qt::Key_C},
       [this] { canvas_->setOverlays(canvas_->annotations().overlays ^ Overlay::Collision); });
    on({Qt::Key_V}, [this] { canvas_->hideFilm(!canvas_->hidesFilm()); });
    on({Qt::Key_F1}, [this] { showShortcutSheet(this); });
    on({Qt::Key_Escape, Qt::Key_F5}, [this] {
        if (glass_->mode() == Clear) {
            close();
        }
        glass_->setMode(Clear);
    });
    onUnlessAsking(Qt::Key_Space, [this] {
        session_->activity() == Session::Activity::Paused ? session_->play() : session_->pause();
    });
    onUnlessAsking(Qt::Key_R, [this] { session_->reset(); });
    onUnlessAsking(Qt::Key_N, [this] { session_->nextImpact(); });
    onUnlessAsking(Qt::Key_Right, [this] { session_->forward(session_->stepSize()); });
    onUnlessAsking(Qt::Key_Left, [this] { session_->back(session_->stepSize()); });
}

void Presenter::toggle(Glass::Mode mode) {
    if (mode != Glass::Mode::Spotlight) {
        session_->pause();
    }
    glass_->setMode(glass_->mode() == mode ? Glass::Mode::Clear : mode);
}

void Presenter::closeSlide() {
    if (controls_ != nullptr) {
        dropTyping(*controls_);
        delete std::exchange(controls_, nullptr);
    }
    walk_.reset();
    canvas_->setMarks({}, {});
}

void Presenter::turn(int offset) {
    closeSlide();
    talk_.turn(offset);
    const Page& page = talk_.slide().page;
    walk_ = std::make_unique<SlideWalk>(talk_.slide(), *session_, *canvas_);
    PagePlayer& player = walk_->player();
    controls_ = new PageControls(player.run(), Qt::Horizontal);
    column_->addWidget(controls_);
    connect(controls_, &PageControls::changed, &player, &PagePlayer::replay);
    connect(controls_, &PageControls::refused, &session_->notices(), &Notices::post);
    connect(walk_.get(), &SlideWalk::resultShown, this, &Presenter::refresh);
    connect(&player, &PagePlayer::valuesChanged, controls_, &PageControls::refresh);

    aside_->setPictures(page.pictures);
    session_->setSpeed(page.speed.value_or(1));
    player.start();
    if (talk_.slide().isDemo()) { // It waits for the clicker.
        session_->pause();
    }
    filmReader_->show(talk_.slide().film);
    canvas_->hideFilm(talk_.slide().hidesFilm);
    canvas_->arrangeFor(page);
    if (talk_.slide().isDemo()) {
        canvas_->setMeasures(talk_.slide().measures);
    }
    if (!page.changesInCopy.isEmpty()) {
        comparison_->runBeside(page.changesInCopy.join("; "));
    }
    canvas_->setFocus();
    pictures_->setDirection(walk_->aside().isEmpty() ? QBoxLayout::LeftToRight
                                                     : QBoxLayout::TopToBottom);
    pictures_->setStretchFactor(chartColumn_, walk_->aside().isEmpty() ? 3 : 2);
    chartColumn_->setVisible(!page.charts.empty() && !hasSweep_);
    for (std::size_t i = 0; i < charts_.size(); ++i) {
        // Beside code or a picture there is room for only one.
        charts_[i]->setVisible(i < page.charts.size() && (i == 0 || walk_->aside().isEmpty()));
        charts_[i]->arrange(i < page.charts.size() ? page.charts[i] : ChartSetting{}, page.theory);
        charts_[i]->dropControls();
    }
    title_->setText(page.title);
    glass_->raise();
    refreshAfresh();
}

void Presenter::forward() {
    const bool isLast = talk_.isAtLast();
    if (!walk_->forward(isLast) && !isLast) {
        turn(1);
    }
}

void Presenter::back() {
    if (walk_->back()) {
        return;
    }
    const bool hasAnswered = walk_->player().run().isConcluded();
    if (hasAnswered || !talk_.isAtFirst()) {
        turn(hasAnswered ? 0 : -1);
        walk_->goToLastCaption();
    }
}

void Presenter::resizeEvent(QResizeEvent* /*event*/) {
    const double fits = std::min(width() / designSize.width(), height() / designSize.height());
    magnify(*this, std::max(0.5, std::floor(20 * fits) / 20));
    const int side = magnified(slideMargin, *this);
    aside_->setFixedWidth(magnified(asideWidth, *this));
    column_->setContentsMargins(side, side / 2, side, side / 2);
    glass_->setGeometry(rect());
    glass_->erase();
    refreshAfresh();
}

void Presenter::refreshAfresh() {
    caption_->setMinimumHeight(0);
    sentence_->setMinimumHeight(2 * sentence_->fontMetrics().lineSpacing());
    refresh();
}

void Presenter::refresh() {
    if (!walk_) {
        return;
    }
    const Slide& slide = talk_.slide();
    const Playback& playback = session_->playback();
    const bool explains =
        slide.isDemo() || slide.page.stepSize || slide.page.panels.testFlag(Panel::Explain);
    const QString clock = tr("%1 s").arg(QLocale().toString(playback.state().time, 'f', 2));
    place_->setText(slide.isDemo() ? clock : clock + " · " + slide.place);
    caption_->setMarkdown(walk_->caption());
    // It does not shrink, or a live value could make the scene jump up and down.
    caption_->setMinimumHeight(
        std::max(caption_->minimumHeight(),
                 caption_->heightForWidth(width() - 2 * magnified(slideMargin, *this))));
    aside_->setMarkdown(walk_->aside());
    aside_->setVisible(!walk_->aside().isEmpty());
    sentence_->setText(notice_.isEmpty() ? sentenceAtCursor(playback) : notice_);
    sentence_->setVisible(!notice_.isEmpty() || (explains && playback.inside() != nullptr));
    controls_->setVisible(controls_->layout()->count() > 0 &&
                          (!slide.page.prediction || walk_->player().run().isConcluded()));
}

} // namespace impulselab
