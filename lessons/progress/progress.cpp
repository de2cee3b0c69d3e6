#include "lessons/progress/progress.h"

#include <QFileInfo>
#include <QUuid>
#include <algorithm>
#include <tuple>

namespace impulselab {
namespace {

using Likeness = bool (*)(const PageRecord&, const Page&);

bool sameId(const PageRecord& record, const Page& page) {
    return !page.id.isEmpty() && record.id == page.id;
}
bool sameContent(const PageRecord& record, const Page& page) {
    return record.fingerprint == page.fingerprint;
}
bool sameTitle(const PageRecord& record, const Page& page) {
    return record.title == page.title;
}
bool sameInBoth(const PageRecord& record, const Page& page) {
    return sameContent(record, page) && sameTitle(record, page);
}

bool idsDiffer(const PageRecord& record, const Page& page) {
    return !record.id.isEmpty() && !page.id.isEmpty() && record.id != page.id;
}

bool answersAnotherQuestion(const PageRecord& record, const Page& page) {
    return !record.isOpen() && ((!record.fingerprint.isEmpty() && !sameContent(record, page)) ||
                                (!record.question.isEmpty() && record.question != page.question()));
}

qsizetype pagesAlike(const LessonRecord& record, const Lesson& lesson, Likeness alike) {
    return std::ranges::count_if(record.pages, [&](const PageRecord& opened) {
        return std::ranges::any_of(lesson.pages,
                                   [&](const Page& page) { return alike(opened, page); });
    });
}

QString fileOf(const Lesson& lesson) {
    return lesson.isBuiltIn() ? QString() : QFileInfo(lesson.files.value(0)).canonicalFilePath();
}

/// How sure it is that a record is that of a teacher's lesson; 0 for not at all.
int kinshipOf(const LessonRecord& record, const Lesson& lesson) {
    if (lesson.isBuiltIn() || !record.key.startsWith("own/")) {
        return 0;
    }
    const qsizetype unchanged = pagesAlike(record, lesson, sameContent);
    const bool sharesAPage = unchanged + pagesAlike(record, lesson, sameTitle) > 0;
    if (record.file.isEmpty()) { // Version 1 kept nothing but titles.
        return record.key == "own/" + lesson.title && sharesAPage ? 1 : 0;
    }
    if (record.file == fileOf(lesson)) { // Unless another lesson was saved in its place.
        return unchanged > 0 || (record.title == lesson.title && sharesAPage) ? 3 : 0;
    }
    return 2 * unchanged > record.pages.size() && !QFileInfo::exists(record.file) ? 2 : 0;
}

} // namespace

QString keyOf(const Lesson& lesson) {
    return lesson.isBuiltIn() || lesson.id.isEmpty() ? lesson.id : "id/" + lesson.id;
}

void LessonRecord::follow(const Lesson& lesson) {
    const auto last = std::ranges::find_if(
        pages, [&](const PageRecord& page) { return !page.isGone && page.title == lastPage; });
    std::vector<const Page*> unmatched;
    std::ranges::transform(lesson.pages, std::back_inserter(unmatched),
                           [](const Page& page) { return &page; });
    for (PageRecord& record : pages) {
        record.isGone = true;
    }
    for (const Likeness alike : {sameId, sameInBoth, sameContent, sameTitle}) {
        std::erase_if(unmatched, [&](const Page* page) {
            const auto found = std::ranges::find_if(pages, [&](const PageRecord& record) {
                // The course rewords and translates its pages, and changes the id with the
                // question.
                return record.isGone && alike(record, *page) && !idsDiffer(record, *page) &&
                       (lesson.isBuiltIn() || !answersAnotherQuestion(record, *page));
            });
            if (found != pages.end()) {
                std::tie(found->title, found->id, found->fingerprint, found->isGone) =
                    std::tuple(page->title, page->id, page->fingerprint, false);
                found->question = page->asks() ? page->question() : QString();
            }
            return found != pages.end();
        });
    }
    lastPage = last != pages.end() ? last->title : lastPage;
    pageCount = static_cast<int>(lesson.pages.size());
}

PageRecord& LessonRecord::page(const Page& page) {
    const auto found = std::ranges::find_if(
        pages, [&](const PageRecord& record) { return !record.isGone && sameTitle(record, page); });
    return found != pages.end() ? *found
                                : pages.emplace_back(PageRecord{
                                      .title = page.title,
                                      .id = page.id,
                                      .fingerprint = page.fingerprint,
                                      .question = page.asks() ? page.question() : QString()});
}

std::optional<int> LessonRecord::placeOfLastPage(const Lesson& lesson) const {
    LessonRecord now = *this;
    now.follow(lesson);
    const auto page = std::ranges::find(lesson.pages, now.lastPage, &Page::title);
    return page == lesson.pages.end()
               ? std::nullopt
               : std::optional(static_cast<int>(page - lesson.pages.begin()));
}

int LessonRecord::pagesOpened() const {
    // Version 1 left the records of renamed pages behind, until the lesson is next opened.
    return std::min(pageCount,
                    static_cast<int>(std::ranges::count(pages, false, &PageRecord::isGone)));
}

const LessonRecord* Progress::find(const QString& key) const {
    const auto found = std::ranges::find(lessons, key, &LessonRecord::key);
    return found != lessons.end() ? &*found : nullptr;
}

LessonRecord& Progress::recordOf(const Lesson& lesson) {
    const QString key = keyOf(lesson);
    const auto certainty = [&](const LessonRecord& record) {
        return record.key == key ? 4 : kinshipOf(record, lesson);
    };
    const auto likest = std::ranges::max_element(lessons, {}, certainty);
    LessonRecord& record = likest != lessons.end() && certainty(*likest) > 0
                               ? *likest
                               : lessons.emplace_back(LessonRecord{
                                     "own/" + QUuid::createUuid().toString(QUuid::Id128)});
    record.key = key.isEmpty() ? record.key : key;
    record.title = lesson.title;
    record.file = fileOf(lesson);
    record.follow(lesson);
    return record;
}

} // namespace impulselab
