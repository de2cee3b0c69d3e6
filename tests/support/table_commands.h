#pragma once

#include "tests/support/checks.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace impulselab::test {

/// What `impulselab-sim table` or `bounces` makes of a file.
struct TableRun {
    QJsonObject json;
    QString errors;

    TableRun(const QString& command, const QByteArray& bytes, const QStringList& flags = {}) {
        const QTemporaryDir folder;
        const ProgramRun run =
            runBuilt("impulselab-sim",
                     QStringList{command, writeFile(folder.filePath("data.csv"), bytes)} + flags);
        json = QJsonDocument::fromJson(run.output.toUtf8()).object();
        errors = run.errors;
    }

    /// Such as "t: 0 0.5 | y: 1 -", with a dash for an empty cell; or else the error message.
    QString columns() const {
        QStringList all;
        for (const QJsonValue column : json["columns"].toArray()) {
            const QString run = column["run"].toString();
            all.append(column["name"].toString() + (run.isEmpty() ? "" : ", " + run) + ':');
            for (const QJsonValue value : column["values"].toArray()) {
                all.back() += ' ' + (value.isNull() ? "-" : shown(value.toDouble()));
            }
        }
        return all.join(" | ") + errors;
    }

    QString notices() const { return json["notices"].toVariant().toStringList().join('\n'); }
};

} // namespace impulselab::test
