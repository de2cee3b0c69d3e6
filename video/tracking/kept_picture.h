#pragma once

#include "video/tracking/look_follower.h"
#include "video/tracking/track.h"

/// The pictures that a Video keeps may be smaller than the film's, and places in them have y down.
/// These convert between the two.
namespace impulselab {

/// The film's pixels to one of the kept picture.
double scaleOf(const Video& video);

Vec2 inKeptPicture(Vec2 place, const Video& video);
Similarity inFilm(const Similarity& kept, const Video& video);
Track trackOf(const FollowedThing& thing, const Video& video);

} // namespace impulselab
