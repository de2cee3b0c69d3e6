#pragma once

#include "gui/sandbox/film/dialog/film_review.h"
#include "gui/sandbox/film/dialog/film_tracking.h"

#include <QDialog>

namespace impulselab {

class FilmForm;
class FilmScrubber;
class FilmStatus;
class MarkingTools;
class MarkingView;

/// Tracks a film, and lets the user check and correct the track before it becomes a scene.
class FilmDialog : public QDialog {
    Q_OBJECT

public:
    /// It is called once the dialog has closed.
    using Use = std::function<void(const FilmExperiment&)>;

    FilmDialog(Use use, QWidget* parent);
    ~FilmDialog() override;

    /// Opens the dialog, and starts to read the film.
    void showFilm(const QString& path, const VideoFacts& facts);

    const FilmTracking& tracking() const { return tracking_; }
    void done(int result) override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void arrangeParts();
    void startReview();
    void showReview(FilmReview review);
    void showFirstRebound();
    void showFailure(const QString& cause);
    void goOn();

    Use use_;
    FilmTracking tracking_;
    FilmReview review_; ///< It is empty while a film is being read or searched.
    BackgroundWork reviewing_;
    bool awaitsFirstResult_ = false;
    MarkingView* view_;
    MarkingTools* tools_;
    FilmScrubber* scrubber_;
    FilmForm* form_;
    FilmStatus* status_;
    QPushButton* ok_;
};

} // namespace impulselab
