#include "lessons/sharing/class_results.h"

#include "engine/scene/text_encoding.h"
#include "lessons/files/file_kind.h"
#include "lessons/sharing/results_text.h"
#include "lessons/writing/lesson_draft.h"
#include "workshop/stages/stage_names.h"

#include <QCollator>
#include <QCoreApplication>
#include <QDirIterator>
#include <QRegularExpression>

namespace impulselab {
namespace {

constexpr qsizetype mostFilesOfClass = 1000;
constexpr qsizetype mostColumnsOfClass = 2000;

struct ClassWords {
    Q_DECLARE_TR_FUNCTIONS(ClassWords)
};

struct HandedIn {
    QString file;
    Results results;
};

QString keyOfName(const QString& name) {
    return name.normalized(QString::NormalizationForm_KC).toCaseFolded();
}

/// A text file may hold the results of several students.
QList<HandedIn> readHandedIn(const QDir& folder, const QString& file, QStringList& problems) {
    const QString suffix = QFileInfo(file).suffix().toLower();
    if (!QStringList{"pdf", "json", "txt", ""}.contains(suffix)) {
        throw std::runtime_error("results are a .pdf, a .json or a .txt file");
    }
    const std::string bytes = readBytes(folder.filePath(file), mostResultsBytes);
    if (suffix == "pdf" || suffix == "json" || bytes.starts_with("%PDF") ||
        std::ssize(bytes) > mostResultsBytes) {
        return {{file, parseResults(bytes)}};
    }
    const ResultsInText text =
        readResultsText(QString::fromStdString(decodeReplacingInvalid(bytes)));
    for (const QString& problem : text.problems) {
        problems.append(file + ": " + problem);
    }
    QList<HandedIn> all;
    for (const Results& results : text.found) {
        all.append({text.found.size() == 1 ? file : QString("%1 (%2)").arg(file, results.student),
                    results});
    }
    return all;
}

QList<HandedIn> readFiles(const QDir& folder, QStringList& problems) {
    QStringList files;
    QDirIterator inside(folder.path(), QDir::Files, QDirIterator::Subdirectories);
    while (inside.hasNext() && files.size() < mostFilesOfClass) {
        files.append(folder.relativeFilePath(inside.next()));
    }
    if (inside.hasNext()) {
        throw std::runtime_error(
            ClassWords::tr("the folder has more than the limit of 1,000 files; choose one class's")
                .toStdString());
    }
    files.sort();
    QList<HandedIn> all;
    for (const QString& file : files) {
        try {
            all += readHandedIn(folder, file, problems);
        } catch (const std::runtime_error& problem) {
            problems.append(ClassWords::tr("%1 was not read: %2.").arg(file, problem.what()));
        }
    }
    // Of two copies, the one with the shorter name is likelier to be the first.
    std::ranges::stable_sort(all, {}, [](const HandedIn& each) {
        return std::pair(each.results.time, each.file.size());
    });
    return all;
}

/// By their ids where both have one, and else by their titles.
template <class Item, class Other>
bool isSameItem(const Item& item, const Other& other) {
    return item.id.isEmpty() || other.id.isEmpty() ? item.title == other.title
                                                   : item.id == other.id;
}

/// A student hands in a file for each web lesson, and those do not compete with each other.
bool coverTheSameWork(const Results& one, const Results& other) {
    const auto isInOther = [&](const LessonResult& lesson) {
        return std::ranges::any_of(
            other.lessons, [&](const LessonResult& each) { return isSameItem(lesson, each); });
    };
    return std::ranges::any_of(one.lessons, isInOther) ||
           (!one.stages.isEmpty() && !other.stages.isEmpty());
}

/// Adds it if it is new.
template <class Item>
Item& itemFor(QList<Item>& items, const Item& given) {
    const auto found =
        std::ranges::find_if(items, [&](const Item& item) { return isSameItem(item, given); });
    return found != items.end() ? *found : items.emplace_back(given);
}

/// Each version of a teacher's question gets a column of its own. The course's questions are known
/// by their ids alone, because their words differ from language to language.
ClassQuestion& columnFor(ClassLesson& lesson, const QuestionResult& given) {
    const bool isOfCourse = !lesson.id.isEmpty() && !lesson.id.startsWith("id/");
    const auto agree = [](const QString& one, const QString& other) {
        return one.isEmpty() || other.isEmpty() || one == other;
    };
    int versions = 0;
    for (ClassQuestion& column : lesson.questions) {
        if (isSameItem(column, given)) {
            if (isOfCourse || (agree(column.question, given.question) &&
                               agree(column.fingerprint, given.fingerprint))) {
                column.fingerprint =
                    column.fingerprint.isEmpty() ? given.fingerprint : column.fingerprint;
                return column;
            }
            ++versions;
        }
    }
    return lesson.questions.emplace_back(
        ClassQuestion{given.id, given.title, given.question, {}, given.fingerprint, versions + 1});
}

/// So that 6,3 and 6.30 are one answer.
QString plainAnswer(const QString& answer) {
    static const QRegularExpression number(
        R"(^([-−]?)(\d+(?:[.,]\d{1,2}|[.,]\d{4,})?)((?: \D.*)?)$)");
    const QRegularExpressionMatch parts = number.match(answer);
    return parts.hasMatch() ? (parts.capturedLength(1) > 0 ? "−" : "") +
                                  QString::number(parts.captured(2).replace(',', '.').toDouble()) +
                                  parts.captured(3)
                            : answer;
}

void addAnswers(QList<ClassLesson>& lessons, const QString& student, const Results& results) {
    for (const LessonResult& given : results.lessons) {
        ClassLesson& lesson = itemFor(lessons, {given.id, given.title});
        for (const QuestionResult& each : given.questions) {
            ClassQuestion& question = columnFor(lesson, each);
            if (each.standing != Standing::Open && !question.byStudent.contains(student)) {
                question.byStudent[student] = each;
                question.byStudent[student].answer =
                    each.standing == Standing::Written ? each.answer : plainAnswer(each.answer);
            }
        }
    }
}

/// Unlike a prediction, a stage counts as it last stood.
void addStages(ClassLesson& stages, const QString& student, const Results& results) {
    for (const StageRecord& stage : results.stages) {
        ClassQuestion& column = itemFor(stages.questions, {stage.name, stage.name, {}});
        if (stage.passed == stage.cases) {
            column.byStudent[student] = {{}, {}, {}, Standing::Done};
        } else if (stage.passed > 0 || !stage.mistake.isEmpty()) {
            const QString tally = ClassWords::tr("%1 of %2").arg(stage.passed).arg(stage.cases);
            column.byStudent[student] = {
                {}, {}, {}, Standing::Wrong, stage.mistake.isEmpty() ? tally : stage.mistake};
        }
    }
}

qsizetype columnsOf(const QList<ClassLesson>& lessons) {
    qsizetype count = 0;
    for (const ClassLesson& lesson : lessons) {
        count += 1 + lesson.questions.size();
    }
    return count;
}

QString cellOf(Standing standing, const QString& answer) {
    const QString name = standingNames.at(static_cast<int>(standing));
    return answer.isEmpty() ? name : name + ": " + answer;
}

QString listOf(const QList<ClassQuestion::Share>& shares) {
    QStringList parts;
    for (const ClassQuestion::Share& share : shares) {
        parts.append(QString("%1 (%2)").arg(cellOf(share.standing, share.answer)).arg(share.count));
    }
    return parts.join("; ");
}

} // namespace

QString ClassQuestion::heading() const {
    return version == 1 ? title
                        : ClassWords::tr("%1 (version %2)").arg(title, QString::number(version));
}

QList<ClassQuestion::Share> ClassQuestion::spread() const {
    std::map<std::pair<Standing, QString>, int> counts;
    for (const QuestionResult& result : byStudent) {
        const bool isPrediction =
            result.standing == Standing::Right || result.standing == Standing::Wrong;
        ++counts[{result.standing, isPrediction ? result.answer : QString()}];
    }
    QList<Share> shares;
    for (const auto& [given, count] : counts) {
        shares.append({given.second, given.first, count});
    }
    std::ranges::stable_sort(shares, std::greater(), &Share::count);
    return shares;
}

QList<ClassQuestion::Share> ClassQuestion::leadingMisconceptions() const {
    QList<Share> shares = spread();
    shares.removeIf([](const Share& share) { return share.standing != Standing::Wrong; });
    const int most = shares.isEmpty() ? 0 : shares.front().count;
    shares.removeIf([most](const Share& share) { return share.count < most; });
    return shares;
}

int ClassQuestion::successes() const {
    return static_cast<int>(std::ranges::count_if(byStudent, [](const QuestionResult& result) {
        return result.standing == Standing::Right || result.standing == Standing::Done ||
               result.standing == Standing::Written;
    }));
}

ClassResults readClass(const QString& folder) {
    if (!QFileInfo(folder).isDir()) {
        throw std::runtime_error(ClassWords::tr("“%1” is not a folder").arg(folder).toStdString());
    }
    ClassResults all;
    ClassLesson stages{{}, ClassWords::tr("The workshop")};
    QMap<QString, QList<HandedIn>> byName;
    for (const HandedIn& each : readFiles(QDir(folder).absolutePath(), all.problems)) {
        QList<HandedIn>& earlier = byName[keyOfName(each.results.student)];
        const auto same = std::ranges::find_if(earlier, [&](const HandedIn& other) {
            return other.results.lessons == each.results.lessons &&
                   other.results.stages == each.results.stages;
        });
        if (same != earlier.end()) {
            all.problems.append(
                ClassWords::tr("%1 repeats %2, and is left out.").arg(each.file, same->file));
            continue;
        }
        const QString student = earlier.value(0, each).results.student;
        const auto rival = std::ranges::find_if(earlier, [&](const HandedIn& other) {
            return coverTheSameWork(each.results, other.results);
        });
        if (earlier.isEmpty()) {
            all.students.append(student);
        } else if (rival != earlier.end()) {
            all.problems.append(ClassWords::tr("%1 has the same name in it as %2. They are taken "
                                               "for one student's, and the first answers count.")
                                    .arg(each.file, rival->file));
        }
        earlier.append(each);
        addAnswers(all.lessons, student, each.results);
        addStages(stages, student, each.results);
        if (columnsOf(all.lessons) > mostColumnsOfClass) {
            throw std::runtime_error(ClassWords::tr("%1 takes the class past the limit of 2,000 "
                                                    "questions; move it out of the folder")
                                         .arg(each.file)
                                         .toStdString());
        }
    }
    std::ranges::sort(stages.questions, {}, [](const ClassQuestion& stage) {
        return std::ranges::find(workshop::stageNames, stage.id.toStdString());
    });
    all.lessons.append(stages);
    all.lessons.removeIf([](const ClassLesson& lesson) { return lesson.questions.isEmpty(); });
    QCollator order(QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale());
    order.setNumericMode(true);
    std::ranges::sort(all.students, order);
    return all;
}

bool keepResults(const Results& results, const QString& folder) {
    const QByteArray contents = writeResults(results);
    // This short, the name fits in 255 bytes in any script.
    const QString name = fileNameOf(results.student.left(30)) + " - " +
                         fileNameOf(results.lessons.value(0).title.left(30));
    QFile file(QDir(folder).filePath(name + ".json"));
    for (int copy = 2; file.exists(); ++copy) {
        if (file.size() == contents.size() &&
            readByteArray(file.fileName(), contents.size()) == contents) {
            return false;
        }
        file.setFileName(
            QDir(folder).filePath(QString("%1 (%2).json").arg(name, QString::number(copy))));
    }
    const bool isMade =
        file.open(QIODevice::NewOnly | QIODevice::WriteOnly | QIODevice::Unbuffered);
    if (isMade && file.write(contents) == contents.size()) {
        return true;
    }
    const QString cause =
        file.error() == QFile::NoError ? ClassWords::tr("the disk is full") : file.errorString();
    if (isMade) {
        file.remove();
    }
    throw std::runtime_error(ClassWords::tr("cannot write %1: %2")
                                 .arg(QDir::toNativeSeparators(file.fileName()), cause)
                                 .toStdString());
}

std::string csvOf(const ClassResults& results, CsvStyle style) {
    std::string table;
    const auto addRow = [&](const QString& name, const auto& cellFor) {
        CsvRow row(style);
        row.text(name.toStdString());
        for (const ClassLesson& lesson : results.lessons) {
            for (const ClassQuestion& question : lesson.questions) {
                row.text(QString(cellFor(lesson, question)).toStdString());
            }
        }
        table += row.line();
    };
    addRow("student", [](const ClassLesson& lesson, const ClassQuestion& question) {
        return lesson.title + ": " + question.heading();
    });
    for (const QString& student : results.students) {
        addRow(student, [&](const ClassLesson&, const ClassQuestion& question) {
            const QuestionResult result = question.byStudent.value(student);
            return result.standing == Standing::Open ? QString()
                                                     : cellOf(result.standing, result.answer);
        });
    }
    addRow("(right or done)", [](const ClassLesson&, const ClassQuestion& question) {
        return QString("%1 of %2").arg(question.successes()).arg(question.byStudent.size());
    });
    addRow("(leading misconception)", [](const ClassLesson&, const ClassQuestion& question) {
        return listOf(question.leadingMisconceptions());
    });
    addRow("(spread)", [](const ClassLesson&, const ClassQuestion& question) {
        return listOf(question.spread());
    });
    return table;
}

} // namespace impulselab
