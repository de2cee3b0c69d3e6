#include "lessons/versioned_json.h"

#include "engine/scene/text_encoding.h"

#include <QJsonDocument>
#include <QJsonParseError>

namespace impulselab {

QJsonObject parseVersioned(const QByteArray& bytes, const QString& format, int newestVersion) {
    const QByteArray text = QByteArray::fromStdString(decodeText(bytes.toStdString()));
    QJsonParseError error;
    const QJsonObject object = QJsonDocument::fromJson(text, &error).object();
    if (error.error != QJsonParseError::NoError) {
        throw std::runtime_error(QString("line %1: %2")
                                     .arg(text.left(error.offset).count('\n') + 1)
                                     .arg(error.errorString())
                                     .toStdString());
    }
    if (object["format"] != format) {
        throw std::runtime_error("its format is not " + format.toStdString());
    }
    const double version = requiredIn(object, "version", QJsonValue::Double).toDouble();
    if (version > newestVersion) {
        throw NewerFormat(
            QString("it is version %1 and this program reads up to version %2; update Impulse Lab")
                .arg(version)
                .arg(newestVersion)
                .toStdString());
    }
    return object;
}

QByteArray writeVersioned(QJsonObject contents, const QString& format, int version) {
    contents["format"] = format;
    contents["version"] = version;
    return QJsonDocument(contents).toJson();
}

QJsonValue requiredIn(const QJsonValue& object, const QString& key, QJsonValue::Type type) {
    if (object[key].type() != type) {
        throw std::runtime_error(
            QString("\"%1\" is missing, or is of the wrong type").arg(key).toStdString());
    }
    return object[key];
}

} // namespace impulselab
