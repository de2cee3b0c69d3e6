#pragma once

#include "lessons/model/lesson.h"

/// The lessons that the user has written or opened, for the Course screen.
namespace impulselab::ownLessons {

/// The newest first. A file that is gone is left out, but not forgotten: its drive may come back.
QStringList files();

/// It takes the place of any that was received earlier with the same id.
void remember(const QString& file, const QString& id);
void forget(const QString& file);

/// Where bundles are unpacked, and where new lessons are saved.
QString receivedFolder();
QString writtenFolder();

} // namespace impulselab::ownLessons
