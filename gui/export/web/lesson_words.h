#pragma once

#include <QMap>
#include <QString>

namespace impulselab {

/// What the web page's scripts say on the pages of a lesson, in the user's language.
QMap<QString, QString> wordsOfLessonPages();

} // namespace impulselab
