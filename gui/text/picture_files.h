#pragma once

#include "lessons/sharing/bundle.h"
#include "lessons/text/pictures.h"

#include <QImage>

namespace impulselab {

/// Only the pixels: upright, and no larger than a page needs. It is null if the bytes are no
/// picture.
QImage decodePicture(const QByteArray& bytes, int longestSide = 1600);

using Images = QHash<QString, QImage>;

/// Decodes each picture. The latest are remembered, so a page that is shown again is quick.
Images imagesOf(const Pictures& pictures);

/// As PNG, or as JPEG where that is far smaller. The second is the suffix.
std::pair<QByteArray, QString> encodePicture(const QImage& image);

/// Writes a bundle whose pictures hold nothing but pixels, because a photo's file can say where and
/// when it was taken. A picture that cannot be decoded is left out. Its scenes name no film,
/// because a film's path shows this computer's folders. Throws std::runtime_error.
QByteArray bundleToHandOut(Bundle bundle);

} // namespace impulselab
