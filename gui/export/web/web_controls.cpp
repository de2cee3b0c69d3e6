#include "gui/export/web/web_controls.h"

#include "engine/scene/property_path.h"
#include "gui/export/picture_file.h"
#include "gui/export/web/handle_choices.h"
#include "gui/text/quantity_words.h"
#include "gui/text/round_numbers.h"
#include "gui/text/words.h"

namespace impulselab {
namespace {

WebControl controlOf(const Slider& slider, PageRun& first, PageRun& solved) {
    const PropertyInfo info = readProperty(first.setup().scene, slider.path).info;
    const Interval ends{slider.min, slider.max};
    const bool isWhole = info.kind == ValueKind::Whole;
    return {.label = slider.label,
            .set = [slider](PageRun& run, double value) { run.set(slider, value); },
            .first = first.valueOf(slider),
            .solution = solved.valueOf(slider),
            .ends = ends,
            .unit = toQString(info.unit),
            .notch = notchOfSlider(ends.max - ends.min, isWhole),
            .tick = isWhole ? 1 : std::pow(10.0, std::floor(std::log10(ends.max - ends.min)) - 3)};
}

WebControl controlOf(const Options& options, PageRun& first, PageRun& solved) {
    WebControl control{
        options.label,
        [options](PageRun& run, double index) { run.set(options, static_cast<int>(index)); },
        static_cast<double>(first.chosenOf(options)),
        static_cast<double>(solved.chosenOf(options))};
    std::ranges::transform(options.items, std::back_inserter(control.buttons),
                           &Options::Item::text);
    return control;
}

QString shortVector(Vec2 vector, const QString& unit) {
    const QString separator = QLocale().decimalPoint() == "," ? "; " : ", ";
    return QString('(' + editableNumber(vector.x, 3) + separator + editableNumber(vector.y, 3) +
                   ") " + unit)
        .replace('-', u'−');
}

WebControl controlOf(const Draggable& handle, PageRun& first, PageRun& solved,
                     std::vector<Vec2>& marked) {
    const QString label = titleOfProperty(handle.path, Playback(first.setup().scene));
    if (handle.kind == Draggable::Kind::Turn) {
        const auto [least, most] =
            std::minmax({-180.0, 180.0, std::get<double>(first.valueOf(handle)),
                         std::get<double>(solved.valueOf(handle))});
        return controlOf(Slider{handle.path, least, most, label}, first, solved);
    }
    const std::vector<Vec2> values = choicesFor(handle, first, solved, marked);
    WebControl control{
        .label = label,
        .set = [handle, values](PageRun& run,
                                double index) { run.set(handle, values[std::lround(index)]); },
        .solution = static_cast<double>(
            std::ranges::find(values, std::get<Vec2>(solved.valueOf(handle))) - values.begin())};
    if (handle.kind == Draggable::Kind::Velocity) {
        for (const Vec2 value : values) {
            control.buttons.append(shortVector(value, "m/s"));
        }
        return control;
    }
    control.places.assign(values.begin() + 1, values.end());
    control.buttons.append(Words::tr("Start: %1").arg(shortVector(values.front(), "m")));
    for (const Vec2 place : control.places) {
        control.buttons.append(
            Words::tr("%1: %2").arg(letterOfPlace(marked.size()), shortVector(place, "m")));
        marked.push_back(place);
    }
    return control;
}

} // namespace

Aabb webRegionOf(const PageRun& run, const Playback& start) {
    Aabb region = run.view().value_or(Shot::of(run.page(), start).region);
    // The legend takes more of it than in the window, and more still in a copy's narrow picture.
    region.max.y += (run.page().changesInCopy.isEmpty() ? 0.2 : 0.4) * region.extent().y;
    return region;
}

std::vector<WebControl> webControlsOf(const Page& page) {
    PageRun first(page);
    PageRun solved(page);
    solved.applySolution();
    std::vector<WebControl> controls;
    const auto add = [&](const auto& control) {
        controls.push_back(controlOf(control, first, solved));
    };
    std::ranges::for_each(page.options, add);
    std::ranges::for_each(page.sliders, add);
    std::vector<Vec2> marked;
    for (const Draggable& handle : page.handles) {
        controls.push_back(controlOf(handle, first, solved, marked));
    }
    return controls;
}

void applySetting(PageRun& run, const std::vector<WebControl>& controls,
                  const WebSetting& setting) {
    for (std::size_t i = 0; i < controls.size(); ++i) {
        if (setting[i] != controls[i].first) {
            controls[i].set(run, setting[i]);
        }
    }
}

QString letterOfPlace(std::size_t index) {
    return QChar(static_cast<char16_t>(u'A' + index));
}

} // namespace impulselab
