#include "gui/panels/course_view.h"

#include "gui/canvas/figure.h"
#include "gui/canvas/framing.h"
#include "gui/panels/widgets.h"
#include "gui/text/words.h"

#include <QGridLayout>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace impulselab {
namespace {

constexpr int columns = 3;

/// The lesson's first page, run by the engine until there is something to see.
class Thumbnail : public QWidget {
public:
    explicit Thumbnail(const Page& page)
        : playback_(page.setup.begin()),
          overlays_(page.overlays != Overlays()
                        ? page.overlays
                        : Overlays(Overlay::Impulses) | Overlay::Velocity | Overlay::Trails) {
        setFixedHeight(220);
        constexpr int stepsIn = 62;
        if (page.setup.stop) {
            playback_.seek(stepsIn);
        }
        region_ = page.view.value_or(regionOfInterest(playback_.state()));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintFigure(painter, playback_, Camera::fitting(region_, size()),
                    {.overlays = overlays_, .bare = true});
    }

private:
    Playback playback_;
    Overlays overlays_;
    Aabb region_;
};

class Card : public QPushButton {
public:
    Card(const Lesson& lesson, int number) {
        auto* words = newColumn(
            {newLabel(Words::tr("Lesson %1 · %2 pages").arg(number).arg(lesson.pages.size()),
                      "caption"),
             newLabel(lesson.title, "title"), newLabel(lesson.summary, "prose")},
            10, 4);
        words->addStretch();
        QWidget* face =
            holding(newColumn({new Thumbnail(lesson.pages.front()), holding(words)}, 5, 0));
        face->setAttribute(Qt::WA_TransparentForMouseEvents);
        setLayout(newColumn({face}, 0, 0));
        setObjectName(lesson.id);
        setAccessibleName(lesson.title);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        withRole(this, "card");
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
};

} // namespace

CourseView::CourseView(const std::vector<Lesson>& lessons, QWidget* parent)
    : QWidget(parent), resume_(newButton({}, "continue", "primary")) {
    auto* cards = new QGridLayout;
    cards->setSpacing(20);
    for (int index = 0; index < std::ssize(lessons); ++index) {
        titles_.append(lessons[index].title);
        auto* card = new Card(lessons[index], index + 1);
        connect(card, &QPushButton::clicked, this, [this, index] { emit lessonChosen(index, 0); });
        cards->addWidget(card, index / columns, index % columns);
    }
    resume_->setText(tr("Start: %1").arg(titles_.value(0)));
    resume_->setMinimumHeight(38);
    connect(resume_, &QPushButton::clicked, this, [this] { emit lessonChosen(lesson_, page_); });

    auto* column = newColumn({newLabel(tr("How a physics engine works"), "hero"),
                              newLabel(tr("Every picture and number here comes from a real engine, "
                                          "slowed down so that you can watch it think."),
                                       "prose")},
                             24, 10);
    column->addSpacing(4);
    column->addWidget(resume_, 0, Qt::AlignLeft);
    column->addSpacing(14);
    column->addLayout(cards);
    column->insertStretch(0, 1);
    column->addStretch(2);
    QWidget* page = holding(column);
    page->setMaximumWidth(1180);
    setLayout(newColumn({scrolling(holding(newRow({page}, 0, 0)))}, 0, 0));
}

void CourseView::setBookmark(int lesson, int page) {
    lesson_ = lesson;
    page_ = page;
    resume_->setText(tr("Continue: %1, page %2").arg(titles_.value(lesson)).arg(page + 1));
}

} // namespace impulselab
