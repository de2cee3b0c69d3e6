#include "gui/teaching/authoring.h"

#include "gui/course/own_lessons.h"
#include "gui/sandbox/sandbox.h"
#include "gui/teaching/editor/lesson_editor.h"
#include "gui/teaching/editor/page_form.h"
#include "gui/teaching/editor/page_from_scene.h"
#include "gui/text/words.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/widgets.h"
#include "lessons/reading/built_in.h"
#include "lessons/sharing/bundle.h"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>

namespace impulselab {
namespace {

constexpr double usualRunSeconds = 3;

/// With all of its files, and no place yet.
LessonDraft copyOfLesson(const QString& path) {
    LessonDraft draft = LessonDraft::load(path);
    draft.files = draft.filesInUse();
    draft.path.clear();
    if (path.startsWith(':')) {
        draft.source.renewId();
    }
    return draft;
}

QString freshPathFor(const QString& title) {
    const QDir folder(ownLessons::writtenFolder());
    QString name = fileNameOf(title);
    for (int n = 2; folder.exists(name); ++n) {
        name = QString("%1 %2").arg(fileNameOf(title)).arg(n);
    }
    return folder.filePath(name + "/lesson.md");
}

} // namespace

Authoring::Authoring(Sandbox& sandbox, QWidget* window)
    : sandbox_(sandbox), window_(window), barWords_(newLabel({})),
      change_(newButton({}, "changePage", "primary")),
      make_(newButton(tr("Make this a page"), "makePage")) {
    QHBoxLayout* row = newRow({barWords_, change_, make_}, 4, 8);
    row->setContentsMargins(12, 4, 8, 4);
    row->setStretch(0, 1);
    bar_ = holding(row, "wash");
    bar_->hide();
    connect(make_, &QPushButton::clicked, this, &Authoring::makePage);
    connect(change_, &QPushButton::clicked, this, &Authoring::changePageFromSandbox);
    connect(&document_, &LessonDocument::changed, this, [this] {
        lent_.reset();
        showBar();
    });
    connect(&document_.recovery(), &RecoveryCopy::failed, this, [this](const QString& cause) {
        showWarning(window_, tr("Unsaved work"),
                    tr("No spare copy of the lesson could be kept: %1. Save it soon.").arg(cause));
    });
}

LessonEditor& Authoring::editor() {
    if (editor_ == nullptr) {
        editor_ = new LessonEditor(document_);
        connect(editor_, &LessonEditor::saveRequested, this, [this] { save([] {}); });
        connect(editor_, &LessonEditor::saveAsRequested, this, [this] {
            askWhereToSave(window_, tr("Save the lesson"), QDir::home().filePath("lesson.md"), "md",
                           [this](const QString& path) { saveTo(path, [] {}); });
        });
        connect(editor_, &LessonEditor::closeRequested, this,
                [this] { secureWork([this] { close(); }); });
        connect(editor_, &LessonEditor::sandboxRequested, this, &Authoring::goToSandbox);
    }
    return *editor_;
}

void Authoring::showBar() {
    bar_->setVisible(document_.isOpen());
    barWords_->setText(tr("For “%1”: set the scene up, with the view, charts and sliders that "
                          "students should have.")
                           .arg(document_.source().header("title").left(40)));
    change_->setText(tr("Use it for page %1").arg(document_.page() + 1));
    change_->setVisible(lent_.has_value());
    changeRole(*make_, lent_ ? "" : "primary");
}

void Authoring::open(const LessonDraft& draft) {
    editor();
    document_.open(draft);
    emit editorWanted();
    editor_->form().setCurrentIndex(document_.page() >= 0 ? 0 : editor_->form().count() - 1);
}

void Authoring::close() {
    document_.close();
    showBar();
    emit closed();
}

void Authoring::askForNewLesson() {
    secureWork([this] {
        auto* title = named(new QLineEdit, "newLessonTitle");
        auto* model = named(new QComboBox, "newLessonModel");
        model->addItem(tr("Nothing"));
        for (const QString& file : courseFiles()) {
            model->addItem(tr("A copy of “%1”").arg(LessonDraft::load(file).source.header("title")),
                           file);
        }
        askInForm(window_, tr("New lesson"), {{tr("Title"), title}, {tr("Start from"), model}},
                  tr("Each page is a scene that you set up in the sandbox."), [this, title, model] {
                      const QString file = model->currentData().toString();
                      LessonDraft draft = file.isEmpty()
                                              ? LessonDraft{LessonSource::titled(tr("My lesson"))}
                                              : copyOfLesson(file);
                      if (!title->text().trimmed().isEmpty()) {
                          draft.source.setHeader("title", title->text());
                      }
                      open(draft);
                      if (file.isEmpty()) {
                          emit sandboxWanted();
                      }
                  });
    });
}

void Authoring::edit(const QString& path) {
    if (document_.isOpen() && document_.draft().path == QFileInfo(path).absoluteFilePath()) {
        emit editorWanted();
        return;
    }
    secureWork([this, path] {
        try {
            const bool isOthers =
                path.startsWith(':') || path.startsWith(ownLessons::receivedFolder());
            open(isOthers ? copyOfLesson(path) : LessonDraft::load(path));
        } catch (const std::runtime_error& problem) {
            showWarning(window_, tr("The lesson was not opened"), path + ": " + problem.what());
        }
    });
}

void Authoring::makePage() {
    if (!document_.isOpen()) {
        open({LessonSource::titled(tr("My lesson"))});
    }
    const double now = sandbox_.editor().session().playback().state().time;
    document_.edit([&](LessonDraft& draft) {
        addPageOf(sandbox_.asShown(), now > 0.1 ? roundedTo(now, 2) : usualRunSeconds, draft,
                  document_.page() + 1);
        return document_.page() + 1;
    });
    emit editorWanted();
    editor_->form().setCurrentIndex(0);
}

void Authoring::goToSandbox(bool forNewPage) {
    if (forNewPage) {
        emit sandboxWanted();
        return;
    }
    sandbox_.files().secureWork([this] {
        emit sandboxWanted();
        sandbox_.load(sceneOfPage(editor_->form().barePage()), {});
        lent_ = sandbox_.asShown();
        showBar();
    });
}

void Authoring::changePageFromSandbox() {
    if (const std::optional<Scene> before = lent_) {
        document_.edit([&](LessonDraft& draft) {
            changePage(*before, sandbox_.asShown(), draft, document_.page());
            return document_.page();
        });
        emit editorWanted();
        editor_->form().workOut();
    }
}

void Authoring::offerRecovery() {
    offerOrphan(window_, bundleSuffix, [this](const QString& copy) {
        const LessonDraft draft = LessonDocument::readRecoveryCopy(copy);
        const std::function<void()> bringBack = [this, copy, draft] {
            open(draft);
            if (document_.recovery()
                    .updateNow()) { // The old copy goes only once there is a new one.
                QFile::remove(copy);
            }
        };
        return std::pair(draft.source.header("title"),
                         std::function<void()>([this, bringBack] { secureWork(bringBack); }));
    });
}

void Authoring::secureWork(const std::function<void()>& then) {
    if (!document_.hasUnsavedWork()) {
        then();
        return;
    }
    ask(window_, tr("Unsaved changes"),
        tr("The lesson “%1” has changes that are not saved.")
            .arg(document_.source().header("title")),
        {{tr("Save"), "saveChanges", [this, then] { save(then); }},
         {tr("Discard"), "discardChanges",
          [this, then] {
              close();
              then();
          }},
         {tr("Cancel"), "cancel"}});
}

void Authoring::save(const std::function<void()>& then) {
    const QString path = document_.draft().path;
    const QString fresh = freshPathFor(document_.source().header("title"));
    if (!document_.isOutdated()) {
        saveTo(path.isEmpty() ? fresh : path, then);
        return;
    }
    ask(window_, tr("The file has changed"),
        tr("Another program has changed %1 since it was opened here.")
            .arg(QDir::toNativeSeparators(path)),
        {{tr("Keep both"), "keepBoth", [=, this] { saveTo(fresh, then); }},
         {tr("Replace it"), "replaceFile", [=, this] { saveTo(path, then); }},
         {tr("Cancel"), "cancel"}});
}

void Authoring::saveTo(const QString& path, const std::function<void()>& then) {
    try {
        document_.saveTo(path);
    } catch (const std::runtime_error& problem) {
        showWarning(window_, tr("The lesson was not saved"), asSentence(problem.what()));
        return;
    }
    ownLessons::remember(path, document_.source().header("id"));
    then();
}

} // namespace impulselab
