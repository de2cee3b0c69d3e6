#pragma once

#include <QJsonObject>

namespace impulselab {

/// What the web page says about students and their results, in the user's language.
QJsonObject wordsOfResults();

/// What the web page needs to read a typed number as the window that exported it does.
QJsonObject numberRules();

} // namespace impulselab
