#pragma once

#include "gui/course/handle_tool.h"
#include "gui/session/session.h"
#include "lessons/playing/page_run.h"

#include <QObject>

namespace impulselab {

class Canvas;

/// Plays one page of a lesson in a session, with its handles on a canvas.
class PagePlayer : public QObject {
    Q_OBJECT

public:
    /// The page must outlive the player.
    PagePlayer(const Page& page, Session& session, Canvas& canvas);
    ~PagePlayer() override;

    /// Opens the page's scene, and follows the session from then on.
    void start();

    PageRun& run() { return run_; }
    const PageRun& run() const { return run_; }

    /// With its live values as they are now.
    QString text() const { return run_.page().text.at(session_.playback().moment()); }

    void test(double guess);

    /// Tests the right prediction, or solves the task.
    void showAnswer();

    /// From the start, with the values that the run has now.
    void replay();

signals:
    /// By a handle or by the solution.
    void valuesChanged();
    void restarting();
    void concluded();

    /// The student's own try at the task has run to its end.
    void missed();

private:
    void offerHandles();
    void moveHandle(const Draggable& handle, const PropertyValue& value);
    void observe(bool arrived);

    Session& session_;
    Canvas& canvas_;
    PageRun run_;
    HandleTool handles_;
};

} // namespace impulselab
