#pragma once

#include <QList>
#include <QString>

namespace impulselab {

/// Something wrong with a lesson, at one of its lines.
struct Fault {
    int line = 0; ///< 0 for the file as a whole.
    QString cause;

    /// It is worth a look, but only one of the course's own lessons fails for it.
    bool isNote = false;

    /// A note that fails no lesson, even with --strict.
    bool isAdvice = false;

    QString text() const { return line > 0 ? QString("line %1: %2").arg(line).arg(cause) : cause; }
};

using Faults = QList<Fault>;

} // namespace impulselab
