#pragma once

#include <QMap>
#include <QString>
#include <nlohmann/json.hpp>

namespace impulselab {

/// What the web page says about students and their results, in the user's language.
QMap<QString, QString> wordsOfResults();

/// What the web page needs to read a typed number as the window that exported it does.
nlohmann::json numberRules();

} // namespace impulselab
