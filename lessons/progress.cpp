#include "lessons/progress.h"

#include "lessons/versioned_json.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>
#include <algorithm>

namespace impulselab {

namespace {

constexpr auto format = "impulselab-progress";

PageRecord readPageRecord(const QJsonValue& page) {
    return {requiredIn(page, "title", QJsonValue::String).toString(),
            requiredIn(page, "prediction", QJsonValue::String).toString(),
            requiredIn(page, "right", QJsonValue::Bool).toBool(),
            requiredIn(page, "solved", QJsonValue::Bool).toBool(),
            requiredIn(page, "shown", QJsonValue::Bool).toBool(),
            requiredIn(page, "hints", QJsonValue::Double).toInt()};
}

LessonRecord readLessonRecord(const QJsonValue& lesson) {
    LessonRecord record{requiredIn(lesson, "key", QJsonValue::String).toString(),
                        requiredIn(lesson, "title", QJsonValue::String).toString(),
                        requiredIn(lesson, "pageCount", QJsonValue::Double).toInt(),
                        requiredIn(lesson, "lastPage", QJsonValue::String).toString(),
                        requiredIn(lesson, "finished", QJsonValue::Bool).toBool()};
    for (const auto& page : requiredIn(lesson, "pages", QJsonValue::Array).toArray()) {
        record.pages.append(readPageRecord(page));
    }
    return record;
}

} // namespace

PageRecord& LessonRecord::page(const QString& pageTitle) {
    const auto found = std::ranges::find(pages, pageTitle, &PageRecord::title);
    return found != pages.end() ? *found : pages.emplace_back(PageRecord{pageTitle});
}

const LessonRecord* Progress::find(const QString& key) const {
    const auto found = std::ranges::find(lessons, key, &LessonRecord::key);
    return found != lessons.end() ? &*found : nullptr;
}

LessonRecord& Progress::lesson(const QString& key) {
    const auto found = std::ranges::find(lessons, key, &LessonRecord::key);
    return found != lessons.end() ? *found : lessons.emplace_back(LessonRecord{key});
}

QByteArray writeProgress(const Progress& progress) {
    QJsonArray lessons;
    for (const LessonRecord& lesson : progress.lessons) {
        QJsonArray pages;
        for (const PageRecord& page : lesson.pages) {
            pages.append(QJsonObject{{"title", page.title},
                                     {"prediction", page.prediction},
                                     {"right", page.wasRight},
                                     {"solved", page.solved},
                                     {"shown", page.wasShown},
                                     {"hints", page.hints}});
        }
        lessons.append(QJsonObject{{"key", lesson.key},
                                   {"title", lesson.title},
                                   {"pageCount", lesson.pageCount},
                                   {"lastPage", lesson.lastPage},
                                   {"finished", lesson.finished},
                                   {"pages", pages}});
    }
    return writeVersioned({{"lastLesson", progress.lastLesson}, {"lessons", lessons}}, format,
                          progressFormatVersion);
}

Progress parseProgress(const QByteArray& bytes) {
    const QJsonObject file = parseVersioned(bytes, format, progressFormatVersion);
    Progress progress{requiredIn(file, "lastLesson", QJsonValue::String).toString()};
    for (const auto& lesson : requiredIn(file, "lessons", QJsonValue::Array).toArray()) {
        progress.lessons.append(readLessonRecord(lesson));
    }
    return progress;
}

} // namespace impulselab
