#include "gui/panels/sandbox_panel.h"

#include "gui/panels/compare_box.h"
#include "gui/panels/value_slider.h"
#include "gui/panels/widgets.h"
#include "gui/text/words.h"
#include "lessons/lesson_file.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

namespace impulselab {
namespace {

QString titleOfChoice(const std::string& word) {
    const std::map<std::string, QString> titles{
        {"verlet", Words::tr("Verlet")},
        {"semiImplicitEuler", Words::tr("Semi-implicit Euler")},
        {"explicitEuler", Words::tr("Explicit Euler")},
        {"quadtree", Words::tr("Quadtree")},
        {"bruteForce", Words::tr("Brute force")}};
    return titles.contains(word) ? titles.at(word) : toQString(word);
}

} // namespace

SandboxPanel::SandboxPanel(Session& session, Comparison& comparison, QWidget* parent)
    : QWidget(parent), session_(session), title_(named(newLabel({}, "title"), "sceneTitle")),
      description_(newLabel({})), controls_(newColumn({}, 0, 4)) {
    QPushButton* examples = newButton(tr("Examples"), "examples");
    examples->setMenu(new QMenu(examples));
    for (const QString& file : exampleFiles()) {
        examples->menu()->addAction(toQString(loadSceneFile(file).title), this,
                                    [this, file] { emit exampleChosen(file); });
    }
    QPushButton* open = newButton(tr("Open a file…"), "openFile");
    connect(open, &QPushButton::clicked, this, &SandboxPanel::fileRequested);

    auto* column = newColumn({holding(newRow({examples, open}, 0, 6)), title_, description_,
                              holding(controls_), new CompareBox(session, comparison)},
                             12, 6);
    column->addStretch();
    setLayout(newColumn({scrolling(holding(column))}, 0, 0));
    connect(&session, &Session::selectionChanged, this, &SandboxPanel::rebuild);
}

QStringList SandboxPanel::exampleFiles() {
    QStringList files;
    for (const QFileInfo& file :
         QDir(":/resources/scenes").entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
        files.append(file.filePath());
    }
    return files;
}

void SandboxPanel::showEvent(QShowEvent* /*event*/) {
    rebuild();
}

void SandboxPanel::rebuild() {
    if (!isVisible()) {
        return;
    }
    const Scene& scene = session_.setup().scene;
    title_->setText(scene.title.empty() ? tr("Untitled scene") : toQString(scene.title));
    description_->setText(toQString(scene.description));
    clearWidgets(*controls_);
    controls_->addWidget(newLabel(tr("A change below starts the run again."), "caption"));

    if (const BodyId selected = session_.playback().selected();
        selected != noBody && selected < std::ssize(scene.bodies)) {
        const BodySpec& body = scene.bodies[selected];
        controls_->addWidget(
            newLabel(tr("Body: %1").arg(nameOf(selected, session_.playback().names())), "heading"));
        addControl(body.name + ".restitution", tr("Restitution"), {0, 1});
        QPushButton* losses = newButton(tr("Plot the energy that it loses"), "plotLosses");
        connect(losses, &QPushButton::clicked, this, &SandboxPanel::lossesRequested);
        controls_->addWidget(losses);
        addControl(body.name + ".friction", tr("Friction"), {0, 1});
        if (body.type == BodyType::Dynamic) {
            addControl(body.name + ".mass", tr("Mass"), {0.1, 10});
        }
    } else {
        controls_->addWidget(newLabel(tr("Click a body to change it."), "heading"));
    }
    controls_->addWidget(newLabel(tr("Engine"), "heading"));
    addControl("world.integrator", tr("Integrator"));
    addControl("world.broadPhase", tr("Broad phase"));
    addControl("world.dt", tr("Step size"), {0.002, 0.1});
    addControl("world.iterations", tr("Iterations; 0 is automatic"), {0, 50});
    addControl("world.warmStarting", tr("Warm starting"));
    addControl("world.positionCorrection", tr("Position correction"));
}

void SandboxPanel::addControl(const std::string& path, const QString& label, Interval ends) {
    const auto [info, value] = session_.sceneProperty(path);
    QWidget* control = nullptr;
    if (info.kind == ValueKind::Flag) {
        auto* box = new QCheckBox(label);
        box->setChecked(std::get<bool>(value));
        connect(box, &QCheckBox::toggled, this, [this, path](bool on) { change(path, on); });
        control = box;
    } else if (info.kind == ValueKind::Choice) {
        auto* box = new QComboBox;
        box->setAccessibleName(label);
        for (const std::string& word : info.choices) {
            box->addItem(titleOfChoice(word), toQString(word));
        }
        box->setCurrentIndex(box->findData(toQString(std::get<std::string>(value))));
        connect(box, &QComboBox::currentIndexChanged, this,
                [this, path, box] { change(path, box->currentData().toString().toStdString()); });
        control = holding(newRow({newLabel(label), box}, 0, 6));
    } else {
        auto* slider = new ValueSlider(label, info, ends);
        slider->setValue(std::get<double>(value));
        connect(slider, &ValueSlider::chosen, this,
                [this, path](double number) { change(path, number); });
        control = slider;
    }
    control->setObjectName(toQString(path));
    controls_->addWidget(control);
}

void SandboxPanel::change(const std::string& path, const PropertyValue& value) {
    Setup setup = session_.setup();
    findProperty(setup.scene, path).set(value);
    session_.restart(setup);
}

} // namespace impulselab
