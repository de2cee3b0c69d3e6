#include "lessons/sharing/results.h"

#include "lessons/files/versioned_json.h"
#include "lessons/progress/progress_file.h"

#include <nlohmann/json.hpp>

namespace impulselab {
namespace {

constexpr auto resultsFormat = "impulselab-results";

/// Version 2 added written answers. A file with none is still written as version 1, so that a
/// teacher with an older program can read it.
constexpr int resultsVersion = 2;

constexpr std::size_t mostLessonsHandedIn = 500;
constexpr std::size_t mostQuestionsHandedIn = 500;
constexpr std::string_view xmpStart = "<impulselab:results>";

Standing standingOf(const PageRecord& page) {
    if (!page.writtenAnswer.isEmpty()) {
        return Standing::Written;
    }
    if (!page.prediction.isEmpty()) {
        return page.wasRight ? Standing::Right : Standing::Wrong;
    }
    if (page.isOpen()) {
        return Standing::Open;
    }
    return page.solved ? Standing::Done : Standing::Shown;
}

QString wordsIn(ObjectReader& reader, const char* key) {
    return QString::fromStdString(reader.text(key)).simplified().left(500);
}

QuestionResult readQuestionResult(ObjectReader item) {
    const std::vector<std::string> names(standingNames.begin(), standingNames.end());
    const auto name = item.required<std::string>({"standing", ValueKind::Choice, "", {}, names});
    const auto standing = static_cast<Standing>(std::ranges::find(names, name) - names.begin());
    return {wordsIn(item, "id"),
            wordsIn(item, "title"),
            wordsIn(item, "question"),
            standing,
            standing == Standing::Written
                ? QString::fromStdString(item.text("answer")).left(longestWrittenAnswer)
                : wordsIn(item, "answer"),
            static_cast<int>(item.required<double>({"hints", ValueKind::Whole, "", {0, 1e9}})),
            wordsIn(item, "fingerprint")};
}

std::string resultsInPdf(std::string_view pdf) {
    const std::size_t start = pdf.find(xmpStart);
    const std::size_t end = pdf.find("</", start);
    if (end == std::string_view::npos) {
        throw std::runtime_error("this PDF holds no results; it must be the report just as Impulse "
                                 "Lab exported it, not a print of it or an older one");
    }
    const std::string_view packed = pdf.substr(start, end - start).substr(xmpStart.size());
    return QByteArray::fromBase64(QByteArrayView(packed).toByteArray()).toStdString();
}

Results readResults(const std::string& json) {
    const nlohmann::json contents = parseVersioned(json, resultsFormat, resultsVersion);
    ObjectReader file(contents, "");
    file.require({"student", "lessons"});
    Results results{wordsIn(file, "student"),
                    QDateTime::fromString(wordsIn(file, "time"), Qt::ISODate),
                    {},
                    readStages(file)};
    if (results.student.isEmpty()) {
        throw std::runtime_error("it has no student's name in it; ask the student to type their "
                                 "name and hand it in again");
    }
    file.each("lessons", mostLessonsHandedIn, [&](const auto& item, const std::string& path) {
        ObjectReader lesson(item, path);
        lesson.require({"title", "questions"});
        LessonResult& result = results.lessons.emplace_back(
            LessonResult{wordsIn(lesson, "id"), wordsIn(lesson, "title")});
        lesson.each("questions", mostQuestionsHandedIn,
                    [&](const auto& each, const std::string& at) {
                        result.questions.append(readQuestionResult({each, at}));
                    });
    });
    return results;
}

} // namespace

LessonResult blankResultOf(const Lesson& lesson) {
    LessonResult result{keyOf(lesson), lesson.title};
    for (const Page& page : lesson.pages) {
        if (page.asks()) {
            result.questions.append({.id = page.id,
                                     .title = page.title,
                                     .question = page.question(),
                                     .fingerprint = page.fingerprint});
        }
    }
    return result;
}

LessonResult resultOf(const LessonRecord& record, const Lesson* lesson) {
    LessonResult result =
        lesson != nullptr
            ? blankResultOf(*lesson)
            : LessonResult{record.key.startsWith("own/") ? "" : record.key, record.title};
    LessonRecord now = record;
    if (lesson != nullptr) {
        now.follow(*lesson);
    }
    const qsizetype current = result.questions.size();
    for (const PageRecord& page : now.pages) {
        const auto last = result.questions.begin() + current;
        auto question =
            std::ranges::find(result.questions.begin(), last, page.title, &QuestionResult::title);
        if (page.isGone || question == last) {
            QuestionResult earlier{.id = page.id,
                                   .title = page.title,
                                   .question = page.question,
                                   .fingerprint = page.fingerprint};
            if (page.isGone) {
                const bool isReplaced =
                    question != last && (page.id.isEmpty() || page.id == question->id);
                earlier.fate = isReplaced ? Fate::Changed : Fate::Dropped;
            }
            question = page.isOpen() ? result.questions.end()
                                     : result.questions.insert(result.questions.end(), earlier);
        }
        if (question != result.questions.end()) {
            question->standing = standingOf(page);
            question->answer =
                page.writtenAnswer.isEmpty() ? page.prediction.simplified() : page.writtenAnswer;
            question->hints = page.hints;
        }
    }
    return result;
}

QByteArray writeResults(const Results& results) {
    nlohmann::json lessons = nlohmann::json::array();
    bool hasWrittenAnswer = false;
    for (const LessonResult& lesson : results.lessons) {
        nlohmann::json questions = nlohmann::json::array();
        for (const QuestionResult& each : lesson.questions) {
            hasWrittenAnswer = hasWrittenAnswer || each.standing == Standing::Written;
            questions.push_back({{"id", each.id.toStdString()},
                                 {"title", each.title.toStdString()},
                                 {"question", each.question.toStdString()},
                                 {"standing", standingNames.at(static_cast<int>(each.standing))},
                                 {"answer", each.answer.toStdString()},
                                 {"hints", each.hints},
                                 {"fingerprint", each.fingerprint.toStdString()}});
        }
        lessons.push_back({{"id", lesson.id.toStdString()},
                           {"title", lesson.title.toStdString()},
                           {"questions", questions}});
    }
    return writeVersioned({{"student", results.student.toStdString()},
                           {"time", results.time.toUTC().toString(Qt::ISODate).toStdString()},
                           {"lessons", lessons},
                           {"stages", writeStages(results.stages)}},
                          resultsFormat, hasWrittenAnswer ? resultsVersion : 1);
}

QByteArray writeResultsAsXmp(const Results& results) {
    return R"(<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">)"
           R"(<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
           R"(<rdf:Description rdf:about="" xmlns:impulselab="urn:impulselab:">)" +
           QByteArray(xmpStart.data(), xmpStart.size()) + writeResults(results).toBase64() +
           R"(</impulselab:results></rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="r"?>)";
}

Results parseResults(std::string_view bytes) {
    if (std::ssize(bytes) > mostResultsBytes) {
        throw std::runtime_error("it is larger than the limit of 4 MB");
    }
    try {
        return readResults(bytes.starts_with("%PDF") ? resultsInPdf(bytes) : std::string(bytes));
    } catch (const SceneError& problem) {
        throw std::runtime_error("it is damaged, or holds no results (" +
                                 QString(problem.what()).section(';', 0, 0).toStdString() + ')');
    }
}

} // namespace impulselab
