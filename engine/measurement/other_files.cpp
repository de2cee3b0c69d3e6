#include "engine/measurement/other_files.h"

#include "engine/scene/spelling.h"

#include <array>

namespace impulselab {
namespace {

constexpr std::string_view videoAdvice = "this is a video, not a table; drop it on the Impulse Lab "
                                         "window, or run \"impulselab --track\" "
                                         "on it to get a table";
constexpr std::string_view trackerAdvice =
    "this is a Tracker project, not a table; in Tracker, choose File > Export > Data File, and "
    "open the file that it saves";
constexpr std::string_view pictureAdvice =
    "this is a picture, not a table; type the numbers in, or export them as CSV";
constexpr std::string_view spreadsheetAdvice =
    "this kind of spreadsheet or document cannot be read; save the sheet as CSV or as .xlsx with "
    "no password, or copy its cells and paste them here";

struct Signature {
    std::size_t offset;
    std::string_view bytes;
    std::string_view advice;
};

constexpr auto signatures = std::to_array<Signature>(
    {{4, "ftypheic", pictureAdvice},
     {4, "ftyp", videoAdvice},
     {4, "moov", videoAdvice},
     {8, "AVI LIST", videoAdvice},
     {0, "\x1A\x45\xDF\xA3", videoAdvice},
     {0, "\x30\x26\xB2\x75", videoAdvice},
     {0, "\xFF\xD8\xFF", pictureAdvice},
     {0, "\x89PNG", pictureAdvice},
     {0, "GIF8", pictureAdvice},
     {0, "%PDF-", "this is a PDF, not a table; copy the numbers from it and paste them here"},
     {0, "\xD0\xCF\x11\xE0", spreadsheetAdvice}});

} // namespace

std::string_view adviceForOtherFile(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 512);
    for (const auto& [offset, signature, advice] : signatures) {
        if (start.size() > offset && start.substr(offset).starts_with(signature)) {
            return advice;
        }
    }
    const bool isTrackers = start.find("class=\"org.opensourcephysics") != std::string_view::npos;
    return isTrackers ? trackerAdvice : std::string_view();
}

bool startsLikeVideo(std::string_view bytes) {
    return adviceForOtherFile(bytes) == videoAdvice;
}

std::string_view adviceForZipWith(std::string_view name) {
    const std::string lower = lowerCase(name);
    if (lower == "[content_types].xml" || lower == "content.xml" || lower.ends_with(".iwa")) {
        return spreadsheetAdvice;
    }
    return lower.ends_with(".trk") ? trackerAdvice : std::string_view();
}

} // namespace impulselab
