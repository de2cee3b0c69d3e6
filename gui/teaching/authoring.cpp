#include "gui/teaching/authoring.h"

#include "gui/course/own_lessons.h"
#include "gui/sandbox/sandbox.h"
#include "gui/teaching/editor/lesson_editor.h"
#include "gui/teaching/editor/page_form.h"
#include "gui/teaching/editor/page_from_scene.h"
#include "gui/text/words.h"
#include "gui/widgets/widgets.h"
#include "lessons/reading/built_in.h"

#include <QComboBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QPushButton>

namespace impulselab {
namespace {

constexpr double usualRunSeconds = 3;

/// Another lesson, with new ids, all of that one's files, and no place yet.
LessonDraft copyOfLesson(const QString& path) {
    LessonDraft draft = LessonDraft::load(path);
    draft.files = draft.filesMentioned();
    draft.path.clear();
    draft.source.renewIds();
    return draft;
}

bool isUsersOwn(const QString& path) {
    return !path.startsWith(':') && !path.startsWith(ownLessons::receivedFolder());
}

} // namespace

Authoring::Authoring(Sandbox& sandbox, QWidget* window)
    : sandbox_(sandbox), window_(window), prompts_(document_, window), barWords_(newLabel({})),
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
    connect(&document_, &LessonDocument::opened, this, &Authoring::showOpened);
    connect(&document_, &LessonDocument::closed, this, &Authoring::closed);
}

LessonEditor& Authoring::editor() {
    if (editor_ == nullptr) {
        editor_ = new LessonEditor(document_);
        connect(editor_, &LessonEditor::saveRequested, this, [this] { prompts_.save(); });
        connect(editor_, &LessonEditor::saveAsRequested, this, [this] { prompts_.saveAs(); });
        connect(editor_, &LessonEditor::closeRequested, this,
                [this] { prompts_.askToSaveChanges([this] { document_.close(); }); });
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

void Authoring::showOpened() {
    if (editor_ == nullptr) {
        editor();
        document_.turnTo(0); // The new forms have missed the news.
    }
    emit editorWanted();
    editor_->form().setCurrentIndex(document_.page() >= 0 ? 0 : editor_->form().count() - 1);
}

void Authoring::askForNewLesson() {
    prompts_.askToSaveChanges([this] {
        auto* title = named(new QLineEdit, "newLessonTitle");
        auto* model = named(new QComboBox, "newLessonModel");
        model->addItem(tr("Nothing"));
        for (const QString& file : ownLessons::files()) {
            if (const QString name = readLessonFile(file).lesson.title;
                isUsersOwn(file) && !name.isEmpty()) {
                model->addItem(tr("A copy of my lesson “%1”").arg(name), file);
            }
        }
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
                      document_.open(draft);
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
    prompts_.askToSaveChanges([this, path] {
        try {
            document_.open(isUsersOwn(path) ? LessonDraft::load(path) : copyOfLesson(path));
        } catch (const std::runtime_error& problem) {
            showWarning(window_, tr("The lesson was not opened"), path + ": " + problem.what());
        }
    });
}

void Authoring::makePage() {
    if (!document_.isOpen()) {
        document_.open({LessonSource::titled(tr("My lesson"))});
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
    sandbox_.prompts().askToSaveChanges([this] {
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

} // namespace impulselab
