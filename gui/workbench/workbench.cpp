#include "gui/workbench/workbench.h"

#include "gui/bench/lab_bench.h"
#include "gui/debugger/debugger_column.h"
#include "gui/widgets/widgets.h"
#include "gui/workbench/phase_bar.h"
#include "gui/workbench/stage.h"
#include "gui/workbench/status_line.h"
#include "gui/workbench/timeline_bar.h"
#include "gui/workbench/transport_bar.h"

namespace impulselab {

Workbench::Workbench(Session& session, const char* key)
    : session_(session), comparison_(new Comparison(session, &session)) {
    auto* stage = new Stage(session, *comparison_);
    parts_ = {new TransportBar(session),
              new PhaseBar(session),
              stage,
              new TimelineBar(session),
              new StatusLine(session),
              new LabBench(session, *comparison_),
              new DebuggerColumn(session, *comparison_, stage->canvas(), key)};
    parts_.charts->useInstrumentsOf(stage->canvas());
}

void Workbench::layOutAbove(QWidget* rest) {
    auto* column = newColumn({parts_.transport, parts_.phases}, 0, 0);
    column->addWidget(rest, 1);
    setLayout(column);
}

Canvas& Workbench::canvas() const {
    return parts_.stage->canvas();
}

Presentation Workbench::presentation() const {
    const Canvas& shown = parts_.stage->canvas();
    return {.view = shown.region(),
            .overlays = shown.annotations().overlays,
            .charts = parts_.charts->charts(),
            .theory = parts_.charts->theory(),
            .selected = session_.playback().selected(),
            .speed = session_.speed(),
            .frame = session_.playback().frame(),
            .measures = shown.annotations().measures,
            .hidesFilm = shown.hidesFilm()};
}

} // namespace impulselab
