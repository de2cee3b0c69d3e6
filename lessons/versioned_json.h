#pragma once

#include <QByteArray>
#include <QJsonObject>
#include <QJsonValue>
#include <QString>
#include <stdexcept>

namespace impulselab {

/// The file is sound, but a later program wrote it.
class NewerFormat : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Reads a JSON object that names its format and version. Throws NewerFormat or std::runtime_error.
QJsonObject parseVersioned(const QByteArray& bytes, const QString& format, int newestVersion);

QByteArray writeVersioned(QJsonObject contents, const QString& format, int version);

/// Throws std::runtime_error if the key is missing or has another type.
QJsonValue requiredIn(const QJsonValue& object, const QString& key, QJsonValue::Type type);

} // namespace impulselab
