#pragma once

#include "gui/workshop/project.h"
#include "tests/support/checks.h"
#include "workshop/grading/grader.h"

#include <QFile>
#include <QTemporaryDir>

namespace impulselab::test {

inline QByteArray solutionFile(const QString& name) {
    QFile file(PROJECT_ROOT "/tests/workshop/solutions/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// A student's folder, with a starter in it.
class Student {
public:
    explicit Student(Language language = Language::Python)
        : project_(Project::usual(folder_.filePath("my engine"), language)) {
        writeStarter(project_.folder, language);
    }

    const Project& project() const { return project_; }

    QString write(const QString& name, const QByteArray& text) const {
        return writeFile(project_.folder + '/' + name, text);
    }

    workshop::Command command(const QString& line) const {
        return workshop::Command::typed(line, project_.folder);
    }

    workshop::Grader grader(const workshop::TimeLimits& limits = {}) const {
        return {command(project_.run), limits, [] { return false; }};
    }

    workshop::StageResult grade(const char* stage, unsigned seed = 1) const {
        return grader().grade(workshop::stageNamed(stage), seed);
    }

private:
    QTemporaryDir folder_;
    Project project_;
};

/// Empty if the stage passes.
inline QString faultOf(const workshop::StageResult& result) {
    const workshop::Outcome& shown = result.outcomes[result.caseToShow()];
    return result.failed() == 0
               ? QString()
               : QStringList{result.stage->name, shown.asked->title(), shown.message, shown.printed}
                     .join(": ");
}

} // namespace impulselab::test
