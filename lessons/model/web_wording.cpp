#include "lessons/model/web_wording.h"

namespace impulselab {

Page forTheWeb(const Page& page) {
    if (page.web.reworded == nullptr) {
        return page;
    }
    Page reworded = *page.web.reworded;
    reworded.fingerprint = page.fingerprint;
    reworded.setup = page.setup; // The course's path may have changed its method.
    return reworded;
}

Lesson forTheWeb(Lesson lesson) {
    std::erase_if(lesson.pages, [](const Page& page) { return page.web.isLeftOut; });
    for (Page& page : lesson.pages) {
        page = forTheWeb(page);
    }
    return lesson;
}

} // namespace impulselab
