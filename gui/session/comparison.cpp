#include "gui/session/comparison.h"

#include "engine/playback/bounce_list.h"
#include "engine/playback/cursor_place.h"
#include "engine/playback/expression_words.h"

namespace impulselab {
namespace {

constexpr int copySliceMilliseconds = 10;

std::pair<double, std::optional<Position>> cursorOf(const Playback& playback) {
    const Inside* inside = playback.inside();
    return {playback.editable().time,
            inside != nullptr ? std::optional(inside->position()) : std::nullopt};
}

} // namespace

Comparison::Comparison(Session& session, QObject* parent)
    : QObject(parent), session_(session), catchingUp_(copySliceMilliseconds) {
    connect(&catchingUp_, &EngineWork::progressed, this, &Comparison::changed);
    connect(&catchingUp_, &EngineWork::finished, this, &Comparison::changed);
    connect(&catchingUp_, &EngineWork::failed, this, [this](const QString& cause) {
        changes_.clear(); // What it has done so far stays, as if pinned.
        session_.notices().post(tr("The compared run stopped: %1.").arg(cause));
        emit changed();
    });
    // The charts hear of the session's change after this does, so they find both runs ready.
    connect(&session, &Session::changed, this, [this] {
        if (other_) {
            catchUp();
            catchingUp_.runSlice();
        }
    });
    session.waitFor([this] { return other_ && !isPinned() && !hasComeToRest(other_->timeline()); });
    connect(&session, &Session::opened, this, &Comparison::clear);
    connect(&session, &Session::bodyRenamed, this, &Comparison::rename);
    connect(&session, &Session::restarted, this, [this] {
        try {
            if (!changes_.isEmpty()) {
                runBeside(changes_);
            }
        } catch (const SceneError&) {
            clear(); // The scene no longer has what the changes name.
        }
    });
}

void Comparison::runBeside(const QString& changes) {
    Scene scene = session_.setup().scene;
    const QStringList assignments = changes.trimmed().split(';', Qt::SkipEmptyParts);
    if (assignments.isEmpty()) {
        throw SceneError(tr("say what to change, like ball.restitution = 0.5").toStdString());
    }
    for (const QString& assignment : assignments) {
        assign(scene, assignment.toStdString());
    }
    catchingUp_.stop();
    other_ = std::make_unique<Playback>(scene);
    changes_ = changes.trimmed();
    catchUp();
    catchingUp_.runSlice();
}

void Comparison::rename(const std::string& old, const std::string& name) {
    QStringList assignments = changes_.split(';', Qt::SkipEmptyParts);
    for (QString& assignment : assignments) {
        const std::string path = assignment.section('=', 0, -2).trimmed().toStdString();
        assignment = QString::fromStdString(renamedIn(path, old, name)) + " = " +
                     assignment.section('=', -1).trimmed();
    }
    changes_ = assignments.join("; ");
    if (other_) {
        other_->rename(old, name);
    }
}

void Comparison::pin() {
    catchingUp_.stop();
    other_ = std::make_unique<Playback>(session_.playback().copyOfRun());
    changes_.clear();
    emit changed();
}

void Comparison::clear() {
    catchingUp_.stop();
    other_.reset();
    changes_.clear();
    catchUp(); // It tells the charts later: as a scene opens, they still name the old one's bodies.
}

const Series* Comparison::series(const std::string& expression) {
    try {
        const Series* found = other_->follow(expression);
        if (found == nullptr) {
            catchUp();
        }
        return found;
    } catch (const std::invalid_argument&) {
        return nullptr; // It names a body that was added after this run was pinned.
    }
}

void Comparison::catchUp() {
    if (catchingUp_.isRunning()) {
        return;
    }
    catchingUp_.start([this] {
        // The session may move on while a step runs.
        const auto cursor = cursorOf(session_.playback());
        const bool isThere =
            !other_ || ((isPinned() || approachSamePlace(*other_, session_.playback())) &&
                        other_->backfill() && cursor == cursorOf(session_.playback()));
        return isThere ? 1 : 0;
    });
}

} // namespace impulselab
