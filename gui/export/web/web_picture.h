#pragma once

#include "gui/export/picture_file.h"
#include "gui/export/web/web_controls.h"

#include <nlohmann/json.hpp>

namespace impulselab {

/// Draws the frames of one run for the web page, with the copy beside it if the page has one.
class WebPicture {
public:
    WebPicture(const PageRun& run, const Playback& start, const std::vector<WebControl>& controls);

    QSize size() const;

    /// It has the `drawing`, and the `spots` at which the controls' places can be tapped.
    nlohmann::json frameAt(const Playback& playback);

    /// Brings the copy to the same place as the run, and returns it. It is null if there is none.
    const Playback* copyAt(const Playback& playback);

private:
    Shot shot_;
    const std::vector<WebControl>& controls_;
    std::optional<Playback> copy_;
    QString captionOfCopy_;
};

/// The engine's words about what it has just done, as HTML.
struct WebCaption {
    QString sentence{};
    QString formulas{};
};

/// It is empty between steps, and on a page that does not explain.
WebCaption webCaptionOf(const Page& page, const Playback& playback);

} // namespace impulselab
