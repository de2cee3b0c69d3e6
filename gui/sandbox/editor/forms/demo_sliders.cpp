#include "gui/sandbox/editor/forms/demo_sliders.h"

#include "gui/sandbox/editor/forms/inspector.h"
#include "gui/text/words.h"
#include "gui/theme/look.h"
#include "gui/widgets/value_slider.h"
#include "gui/widgets/widgets.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QString>
#include <QToolButton>
#include <utility>

namespace impulselab {
namespace {

/// A range round the present value.
Slider suggest(const std::string& path, const QString& label, const PropertyInfo& info,
               double value) {
    const double reach = info.unit.empty() && info.kind == ValueKind::Number
                             ? std::max(1.0, value)
                             : std::max(5.0, roundedTo(3 * std::abs(value), 1));
    const double least =
        info.range.excludesMin ? roundedTo(value / 10, 1) : std::max(info.range.min, -reach);
    return {path, least, std::min(info.range.max, reach), label};
}

} // namespace

DemoSliders::DemoSliders(Editor& editor, QWidget* parent)
    : QWidget(parent), editor_(editor), grid_(new QGridLayout(this)),
      choose_(named(withRole(new QToolButton, "quiet"), "chooseSliders")) {
    grid_->setContentsMargins(0, 2, 0, 0);
    grid_->setHorizontalSpacing(16);
    grid_->setVerticalSpacing(2);
    choose_->setText(tr("Add or remove a slider…"));
    giveMenu(*choose_, new QMenu(choose_));
    connect(choose_->menu(), &QMenu::aboutToShow, this, [this] { fillMenu(*choose_->menu()); });
    connect(&editor, &Editor::changed, this, &DemoSliders::refresh);
    connect(&editor.session(), &Session::opened, this, [this] { built_.clear(); });
}

void DemoSliders::resizeEvent(QResizeEvent* /*event*/) {
    fillGrid();
}

void DemoSliders::fillGrid() {
    const int columns = width() >= magnified(430, *this) ? 2 : 1;
    grid_->setColumnStretch(0, 1);
    grid_->setColumnStretch(1, columns - 1);
    int place = 0;
    for (ValueSlider* slider : sliders_) {
        grid_->addWidget(slider, place / columns, place % columns);
        ++place;
    }
    grid_->addWidget(choose_, place / columns, place % columns, Qt::AlignLeft);
}

void DemoSliders::refresh() {
    const std::vector<Slider>& wanted = editor_.draft().sliders;
    Scene scene = wanted.empty() ? Scene{} : editor_.draft().scene;
    if (std::exchange(built_, wanted) != wanted || wanted.empty()) {
        grid_->removeWidget(choose_);
        clearWidgets(*grid_);
        sliders_.clear();
        for (const Slider& slider : wanted) {
            addSlider(slider, findProperty(scene, slider.path).info);
        }
        fillGrid();
    }
    for (int i = 0; i < sliders_.size(); ++i) {
        sliders_[i]->setValue(std::get<double>(findProperty(scene, wanted[i].path).get()));
    }
}

void DemoSliders::addSlider(const Slider& slider, const PropertyInfo& info) {
    auto* widget =
        named(new ValueSlider(slider.label, info, {slider.min, slider.max}), "demoSlider");
    connect(widget, &ValueSlider::chosen, this, [this, slider](double value) {
        editor_.changeStart(
            tr("slide %1").arg(slider.label),
            [&](Draft& draft) {
                const Scene before = draft.scene;
                findProperty(draft.scene, slider.path).set(value);
                draft.carryAnchors(before);
            },
            Document::Step::OfASlider);
    });
    connect(widget, &ValueSlider::settled, &editor_.document(), &Document::endDrag);
    sliders_.append(widget);
}

void DemoSliders::fillMenu(QMenu& menu) {
    menu.clear();
    Scene scene = editor_.draft().scene;
    const std::string owner = Inspector::ownerOf(editor_.draft());
    const auto offer = [&](const std::string& path, const QString& title) {
        const BoundProperty property = findProperty(scene, path);
        const QString label = editor_.draft().selection.bodies.empty()
                                  ? title
                                  : tr("%1 of %2").arg(title, toQString(owner));
        menu.addAction(
            QString(label).replace('&', "&&") + "…", this,
            [this, slider = suggest(path, label, property.info, std::get<double>(property.get()))] {
                askForRange(slider);
            });
    };
    for (const BoundProperty& property : propertiesOfThing(scene, owner)) {
        const std::string path = owner + '.' + std::string(property.info.name);
        const QString title = titleOfWord(property.info.name);
        if (property.info.kind == ValueKind::Vector) {
            offer(path + ".x", title + " x");
            offer(path + ".y", title + " y");
        } else if (std::holds_alternative<double>(property.get())) {
            offer(path, title);
        }
    }
    menu.addSeparator();
    for (const Slider& slider : editor_.draft().sliders) {
        menu.addAction(
            tr("Remove “%1”").arg(QString(slider.label).replace('&', "&&")), this, [this, slider] {
                editor_.changeStart(tr("remove a slider"),
                                    [&](Draft& draft) { std::erase(draft.sliders, slider); });
            });
    }
}

void DemoSliders::askForRange(const Slider& suggestion) {
    auto* label = named(new QLineEdit(suggestion.label), "sliderLabel");
    auto* least = named(new QLineEdit(editableNumber(suggestion.min, 6)), "sliderMin");
    auto* most = named(new QLineEdit(editableNumber(suggestion.max, 6)), "sliderMax");
    askInForm(
        this, tr("Add a slider"), {{tr("Label"), label}, {tr("From"), least}, {tr("To"), most}}, {},
        [this, label, least, most, path = suggestion.path] {
            editor_.document().edit(tr("add a slider"), [&](Draft& draft) {
                const PropertyInfo info = findProperty(draft.scene, path).info;
                const Slider slider{path, typedNumber(least->text(), info),
                                    typedNumber(most->text(), info), label->text()};
                slider.check(draft.scene);
                std::erase_if(draft.sliders, [&](const Slider& old) { return old.path == path; });
                draft.sliders.push_back(slider);
            });
        });
}

} // namespace impulselab
