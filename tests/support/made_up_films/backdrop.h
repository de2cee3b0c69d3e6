#pragma once

#include "tests/support/made_up_films/camera.h"

#include <QImage>

namespace impulselab::test::made_up {

/// The wall and the floor. They are painted once, and that picture is warped for each frame.
class Backdrop {
public:
    Backdrop(const MadeUpFilm& film, const Pinhole& steadyCamera);

    void paint(QImage& picture, const Pinhole& camera) const;

private:
    void paintSurfaces();
    void addUnevenLight();

    const MadeUpFilm& film_;
    Pinhole camera_;
    QImage room_; ///< It is larger than a frame, to leave room for the shake.
};

} // namespace impulselab::test::made_up
