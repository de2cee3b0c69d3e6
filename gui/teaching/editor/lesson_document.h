#pragma once

#include "gui/session/recovery_copy.h"
#include "lessons/writing/lesson_draft.h"

#include <QElapsedTimer>

namespace impulselab {

/// The lesson that is being written, with its undo, its file and its recovery copy.
class LessonDocument : public QObject {
    Q_OBJECT

public:
    LessonDocument();

    bool isOpen() const { return isOpen_; }
    const LessonDraft& draft() const { return now_.draft; }
    const LessonSource& source() const { return now_.draft.source; }
    bool hasUnsavedWork() const { return isOpen_ && source().markdown() != saved_; }

    /// The one that the forms show; -1 while there is none.
    int page() const { return std::min(now_.page, source().pageCount() - 1); }
    void turnTo(int page);

    /// It counts as saved as far as it agrees with its file.
    void open(const LessonDraft& draft);
    void close();

    /// For a form's own box, which needs no filling in again. A spell of typing in one box is
    /// undone at once.
    void type(const QObject* box, const std::function<void(LessonDraft&)>& change);

    /// For any other change. It returns the page to show.
    void edit(const std::function<int(LessonDraft&)>& change);

    bool canUndo() const { return !past_.isEmpty(); }
    bool canRedo() const { return !future_.isEmpty(); }
    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }

    /// Whether another program has changed its file since it was read or saved.
    bool isOutdated() const;

    /// With its scenes and pictures beside it. Throws std::runtime_error, and replaces no other
    /// file than the lesson's.
    void saveTo(const QString& path);

    RecoveryCopy& recovery() { return recovery_; }
    static LessonDraft readRecoveryCopy(const QString& copy);

signals:
    void changed();

    /// The forms must be filled in again.
    void replaced();

private:
    struct State {
        LessonDraft draft;
        int page = 0;
    };

    void travel(QList<State>& from, QList<State>& to);
    void keep(const State& before);
    void announce();

    bool isOpen_ = false;
    State now_;
    QList<State> past_;
    QList<State> future_;
    QString saved_;
    const QObject* lastBox_ = nullptr;
    QElapsedTimer sinceTyping_;
    RecoveryCopy recovery_;
};

} // namespace impulselab
