#pragma once

#include "video/vision/background.h"
#include "video/vision/blob.h"

namespace impulselab {

/// Finds the blobs in frames that share a background. It looks at the difference from that at every
/// size, by halving it again and again.
class BlobFinder {
public:
    explicit BlobFinder(Background background);

    std::vector<Blob> blobsIn(const SteadiedFrame& frame) const;

private:
    /// The planes of one size. At the full size there is only the brightness.
    using Channels = std::vector<Plane>;

    static std::vector<Channels> levelsOf(std::array<Plane, 3> planes);
    static Colour colourAt(const std::vector<Channels>& levels, int level, QPoint pixel);

    SteadiedFrame median_;
    std::vector<Channels> background_;
    std::vector<Plane> restlessness_;
};

} // namespace impulselab
