#pragma once

#include "engine/trace/phase.h"
#include "gui/theme/look.h"
#include "lessons/model/lesson.h"

#include <QCommandLineParser>
#include <QSize>
#include <optional>

namespace impulselab {

/// The command line, read and checked. A mistake in it throws std::invalid_argument.
class Arguments : public QCommandLineParser {
public:
    explicit Arguments(const QStringList& arguments);

    int wholeNumber(const QString& name, int least, int most) const;
    double number(const QString& name) const;
    QSize size() const;
    std::optional<Phase> phase() const;

    /// `usual`, with the changes that were asked for.
    Look look(Look usual) const;

    /// FILE, or the file of --lesson; empty if there is neither.
    QString file() const;

    /// The place in the course of --lesson.
    int lessonIndex() const;
    CoursePath path() const;
};

[[noreturn]] void refuseUsage(const QString& cause);

} // namespace impulselab
