#include "lessons/text/languages.h"

#include <QFileInfo>
#include <QLocale>

namespace impulselab {

QStringList usersLanguages() {
    QStringList languages;
    for (const QString& tag : QLocale().uiLanguages()) {
        const QString language = tag.section('-', 0, 0);
        languages << QLocale(tag).name() << language;
        if (language == "en") {
            break;
        }
    }
    languages << "en";
    languages.removeDuplicates();
    return languages;
}

QString inUsersLanguage(const QString& path) {
    const QString suffix = QFileInfo(path).suffix();
    for (const QString& language : suffix.isEmpty() ? QStringList() : usersLanguages()) {
        QString translated = path.chopped(suffix.size()) + language + '.' + suffix;
        if (QFileInfo::exists(translated)) {
            return translated;
        }
    }
    return path;
}

} // namespace impulselab
