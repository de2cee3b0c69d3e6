#pragma once

#include "gui/canvas/film_reader.h"
#include "gui/documents/document_prompts.h"
#include "gui/sandbox/data/table_source.h"
#include "gui/sandbox/editor/editor.h"
#include "gui/sandbox/film/film_experiment.h"
#include "gui/session/presentation.h"

#include <QObject>
#include <QString>
#include <QWidget>

namespace impulselab {

class DataBar;
class ImportDialog;
class ToolBox;
class SandboxBench;
struct VideoFacts;

/// Joins the document and its editor to a workbench of their own.
class Sandbox : public QObject {
    Q_OBJECT

public:
    Sandbox(SandboxBench& workbench, QWidget* window);

    Editor& editor() { return editor_; }
    DocumentPrompts& prompts() { return prompts_; }

    /// Replaces the document, whatever it holds.
    void load(const Scene& scene, const QString& path);

    /// Loads a scene of two shapes, and goes to the verdict of their separating axis test.
    void testShapes(const Scene& scene);

    /// Loads a scene, and goes to the start of a phase of a step, counted from 1.
    void stepThrough(const Scene& scene, Phase phase, int step);

    /// The document's scene, with the view, overlays, charts and sliders of this moment. It does
    /// not name the film.
    Scene asShown() const;

    /// Each shows what was understood, and asks what is not plain.
    void offerTable(TableSource source);
    void offerTableText(const QString& text);
    void offerFilm(const QString& path, const VideoFacts& facts);

    /// Makes a new scene in which the engine repeats what was filmed, and plays it over the film.
    void bringInFilm(const FilmExperiment& experiment);

signals:
    /// It has something new to show.
    void wanted();
    void fileWanted();

private:
    void load(const Scene& scene, const Presentation& shown, const QString& path);
    void openAt(const Scene& scene, Position position, int step = 1);
    ImportDialog* openImportDialog();
    void bringIn(Measurement measurement, bool inNewScene);
    void takeOver(const Scene& scene);
    void arrange(const Presentation& shown);
    SandboxBench& workbench_;
    Editor editor_;
    DocumentPrompts prompts_;
    ToolBox* tools_;
    DataBar* data_;
    FilmReader filmReader_;
};

} // namespace impulselab
