#include "gui/workshop/project_forms.h"

#include "gui/text/words.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/widgets.h"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>

namespace impulselab {
namespace {

struct CommandBoxes {
    QLineEdit* build = named(new QLineEdit, "buildCommand");
    QLineEdit* run = named(new QLineEdit, "runCommand");

    void show(const Project& project) const {
        build->setPlaceholderText(Words::tr("nothing to build"));
        build->setText(project.build);
        run->setText(project.run);
    }

    QList<std::pair<QString, QWidget*>> rows() const {
        return {{Words::tr("Build with"), build}, {Words::tr("Run with"), run}};
    }

    Project projectIn(const QString& folder) const {
        if (run->text().trimmed().isEmpty()) {
            throw std::runtime_error(
                Words::tr("give the command that starts your program").toStdString());
        }
        return {folder, build->text().trimmed(), run->text().trimmed()};
    }

    static QString note() {
        return Words::tr("These commands are run in that folder, now and whenever you save a "
                         "source file there.");
    }
};

/// A name alone, or one after "~", is in the user's home.
QString typedFolder(QString text) {
    text = QDir::fromNativeSeparators(text.trimmed());
    text = text == "~" || text.startsWith("~/") ? text.mid(2) : text;
    if (text.isEmpty()) {
        throw std::runtime_error(Words::tr("name a folder for the project").toStdString());
    }
    return QDir::cleanPath(QDir::home().absoluteFilePath(text));
}

} // namespace

void askForNewProject(QWidget* parent, const UseProject& use) {
    auto* language = named(new QComboBox, "language");
    language->addItems({Words::tr("Python"), Words::tr("C++")});
    const CommandBoxes commands;
    commands.show(Project::usual({}, Language::Python));
    QObject::connect(language, &QComboBox::currentIndexChanged, language, [commands](int index) {
        commands.show(Project::usual({}, static_cast<Language>(index)));
    });

    auto* folder = named(new QLineEdit, "projectFolder");
    folder->setText(QDir::toNativeSeparators(QDir::home().filePath("my-engine")));
    folder->setAccessibleName(Words::tr("Folder"));
    folder->setMinimumWidth(280);
    QPushButton* browse = newButton(Words::tr("Browse…"), "browse");
    browse->setAutoDefault(false);
    QObject::connect(browse, &QPushButton::clicked, folder, [folder] {
        askForFolder(folder, Words::tr("The project's folder"), [folder](const QString& path) {
            folder->setText(QDir::toNativeSeparators(path));
        });
    });

    askInForm(parent, Words::tr("Start a project"),
              QList<std::pair<QString, QWidget*>>{
                  {Words::tr("Language"), language},
                  {Words::tr("Folder"), holding(newRow({folder, browse}, 0, 6))}} +
                  commands.rows(),
              CommandBoxes::note(), [=] {
                  const Project project = commands.projectIn(typedFolder(folder->text()));
                  writeStarter(project.folder, static_cast<Language>(language->currentIndex()));
                  use(project);
              });
}

void askForProjectToOpen(QWidget* parent, const UseProject& use) {
    askForFolder(parent, Words::tr("Open a project"), [=](const QString& folder) {
        const Language likely = QDir(folder).exists("Makefile") ? Language::Cpp : Language::Python;
        askForCommands(parent, Project::known(folder).value_or(Project::usual(folder, likely)),
                       use);
    });
}

void askForCommands(QWidget* parent, const Project& project, const UseProject& use) {
    const CommandBoxes commands;
    commands.show(project);
    askInForm(parent, Words::tr("Commands for %1").arg(QDir(project.folder).dirName()),
              commands.rows(), CommandBoxes::note(),
              [=] { use(commands.projectIn(project.folder)); });
}

} // namespace impulselab
