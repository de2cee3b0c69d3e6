#pragma once

#include "gui/canvas/canvas.h"
#include "gui/work/background_work.h"

namespace impulselab {

/// Reads a scene's film in the background, and puts it behind a canvas. If it cannot be read, a
/// notice says why.
class FilmReader : public QObject {
    Q_OBJECT

public:
    FilmReader(Canvas& canvas, Notices& notices);

    /// Forgets the film. These frames, if there are any, are used for the next one if they fit it.
    void startAfresh(std::shared_ptr<const Footage> atHand = {});

    /// Null for none. The same film is not read again.
    void show(const std::shared_ptr<const SceneFilm>& film);

private:
    void use(std::shared_ptr<const Video> video);

    Canvas& canvas_;
    std::shared_ptr<const SceneFilm> film_;
    std::shared_ptr<const Footage> latest_;
    BackgroundWork reading_;
};

} // namespace impulselab
