#include "gui/canvas/film_reader.h"

namespace impulselab {

FilmReader::FilmReader(Canvas& canvas, Notices& notices) : canvas_(canvas) {
    connect(&reading_, &BackgroundWork::progressed, this, [this](double share) {
        canvas_.setCaption(tr("Reading the film: %1%").arg(qRound(100 * share)));
    });
    connect(&reading_, &BackgroundWork::failed, this, [this, &notices](const QString& cause) {
        canvas_.setCaption(tr("The film is not shown"));
        notices.post(tr("The film is not shown: %1.").arg(cause));
    });
}

void FilmReader::startAfresh(std::shared_ptr<const Footage> atHand) {
    show(nullptr);
    latest_ = std::move(atHand);
}

void FilmReader::show(const std::shared_ptr<const SceneFilm>& film) {
    if (std::exchange(film_, film) == film) {
        return;
    }
    reading_.cancel();
    canvas_.setCaption({});
    canvas_.setFootage(nullptr);
    if (!film) {
        return;
    }
    if (latest_ && latest_->film().fingerprint == film->fingerprint &&
        latest_->film().part == film->part) {
        use(latest_->video());
        return;
    }
    canvas_.setCaption(tr("Reading the film…"));
    reading_.compute([film](const Job& job) { return film->read(job.progress()); },
                     std::bind_front(&FilmReader::use, this));
    reading_.waitBriefly();
}

void FilmReader::use(std::shared_ptr<const Video> video) {
    latest_ = std::make_shared<const Footage>(*film_, std::move(video));
    canvas_.setCaption({});
    canvas_.setFootage(latest_);
}

} // namespace impulselab
