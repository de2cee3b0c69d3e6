#include "gui/user/translations.h"

#include "gui/user/user_folder.h"
#include "lessons/text/languages.h"

#include <QCoreApplication>
#include <QFile>
#include <QLibraryInfo>
#include <QTranslator>

namespace impulselab {
namespace {

void install(QObject& owner, const QString& file) {
    auto* translator = new QTranslator(&owner);
    if (translator->load(file)) {
        QCoreApplication::installTranslator(translator);
    }
}

} // namespace

/// Qt's own words come only in a language that ours do. They also set the direction of writing, so
/// on their own they would mirror an English window.
void installTranslations(QObject& owner) {
    for (const QString& language : usersLanguages()) {
        QStringList ours{":/translations", userFile("translations")};
        for (QString& file : ours) {
            file += "/impulselab_" + language + ".qm";
        }
        ours.removeIf([](const QString& file) { return !QFile::exists(file); });
        if (!ours.isEmpty()) {
            install(owner,
                    QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + language);
            for (const QString& file : ours) {
                install(owner, file);
            }
            return;
        }
    }
}

} // namespace impulselab
