#pragma once

#include "lessons/progress/progress.h"

#include <QByteArray>
#include <QDate>
#include <QString>

namespace impulselab {

/// A student's progress, with each first prediction, as a PDF to hand in.
QByteArray reportOf(const Progress& progress, const QString& student, QDate date);

} // namespace impulselab
