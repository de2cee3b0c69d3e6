#include "gui/translations.h"

#include "gui/user_folder.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>
#include <array>

namespace impulselab {

void installTranslations(QObject& owner) {
    const std::array<std::pair<QString, QString>, 3> places{
        {{"qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath)},
         {"impulselab", ":/translations"},
         {"impulselab", userFile("translations")}}};
    for (const auto& [name, folder] : places) {
        if (auto* translator = new QTranslator(&owner);
            translator->load(QLocale(), name, "_", folder)) {
            QCoreApplication::installTranslator(translator);
        }
    }
}

} // namespace impulselab
