#pragma once

#include <QString>
#include <QStringList>

namespace impulselab {

/// Such as pt_BR, pt, en: the user's first choice comes first. The list ends with English, since
/// everything is written in that.
QStringList usersLanguages();

/// For lesson.md, this is lesson.pt_BR.md or lesson.pt.md if the user's language has one.
QString inUsersLanguage(const QString& path);

} // namespace impulselab
