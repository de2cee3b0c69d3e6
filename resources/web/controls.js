/* global element, button, say, numberIn, digitsOf */
/* exported Controls, typedNumberBox */

/** A box in which Enter submits. It is not a form, since a sandboxed frame blocks those. */
function typedNumberBox(label, className, submit) {
    const box = element("input", {type: "text", className, autocomplete: "off", enterKeyHint: "go"});
    box.setAttribute("aria-label", label);
    box.onkeydown = event => {
        if (event.key === "Enter") {
            submit();
        }
    };
    return box;
}

function measureOf(value, unit) {
    return digitsOf(value) + (unit && unit !== "°" ? "\u00A0" : "") + unit;
}

class ButtonsControl {
    constructor(control, choose) {
        this.control = control;
        this.buttons = control.buttons.map((words, index) => button(words, "setting", () => choose(index)));
        this.element = element("div", {className: "control"}, element("div", {}, control.label),
            element("div", {className: "row"}, ...this.buttons));
        this.element.setAttribute("role", "group");
        this.element.setAttribute("aria-label", control.label);
    }

    show(value) {
        this.buttons.forEach((each, index) => each.setAttribute("aria-pressed", index === value));
    }

    distance(a, b) {
        return a === b ? 0 : 1;
    }

    wordsOf(value) {
        return `${this.control.label}: ${this.control.buttons[value] || ""}`;
    }
}

/** The slider that answers a task stops at every notch. Any other stops at the recorded values. */
class SliderControl {
    constructor(control, choose, recorded) {
        Object.assign(this, {control, choose});
        const {label, unit, min, max, notch, isTyped} = control;
        const first = Math.round(min / notch);
        const notches = Array.from({length: Math.round(max / notch) - first + 1},
            (unused, index) => Math.min(max, Math.max(min, (first + index) * notch)));
        this.stops = isTyped ? notches : [...new Set(recorded)].sort((a, b) => a - b);
        const title = unit ? `${label} (${unit})` : label;
        this.box = typedNumberBox(title, "value", () => this.takeTyped());
        this.slider = element("input", {type: "range", min: 0, max: this.stops.length - 1});
        this.slider.setAttribute("aria-label", title);
        const chooseStop = () => choose(this.stops[this.slider.value]);
        this.problem = element("p", {className: "note wrong", hidden: true});
        const row = element("div", {className: "row"}, this.slider, this.box);
        if (isTyped) {
            this.slider.oninput = () => this.show(this.stops[this.slider.value]);
            this.slider.onchange = chooseStop;
            row.append(button(say("tryIt"), "primary try", () => this.takeTyped()));
        } else {
            this.slider.oninput = chooseStop;
            this.box.onchange = () => this.takeTyped();
        }
        this.element = element("div", {className: "control"}, element("div", {}, title), row, this.problem);
    }

    takeTyped() {
        const {unit, min, max} = this.control;
        const value = numberIn(this.box.value, unit);
        const isInRange = value !== null && value >= min && value <= max;
        this.problem.hidden = isInRange;
        this.problem.textContent = say("outOfRange", digitsOf(min), measureOf(max, unit));
        if (isInRange) {
            this.choose(value);
        }
    }

    show(value) {
        const distances = this.stops.map(stop => Math.abs(stop - value));
        this.slider.value = distances.indexOf(Math.min(...distances));
        this.slider.setAttribute("aria-valuetext", measureOf(value, this.control.unit));
        this.box.value = digitsOf(value);
        this.problem.hidden = true;
    }

    distance(a, b) {
        return Math.abs(a - b) / (this.control.max - this.control.min);
    }

    wordsOf(value) {
        return say("setting", this.control.label, measureOf(value, this.control.unit));
    }
}

/** A page's controls. They find the recorded run for what the student has set. */
class Controls {
    constructor(page, play) {
        Object.assign(this, {page, play});
        this.typed = page.controls.findIndex(control => control.isTyped);
        this.views = page.controls.map((control, index) => {
            const Kind = control.buttons ? ButtonsControl : SliderControl;
            const recorded = page.runs.map(run => run.setting[index]);
            return new Kind(control, value => this.choose(index, value), recorded);
        });
        this.note = element("p", {className: "aside nearest"});
        this.note.setAttribute("aria-live", "polite");
        this.element = element("div", {className: "controls", hidden: this.views.length === 0},
            ...this.views.map(view => view.element), this.note);
        this.show(page.runs[0].setting);
    }

    show(setting) {
        this.setting = setting;
        this.views.forEach((view, index) => view.show(setting[index]));
        this.note.textContent = "";
    }

    /** The runs that have the result of the typed value, which is rounded as it was at export. */
    runsFor(wanted) {
        if (this.typed < 0) {
            return this.page.runs;
        }
        const size = this.page.controls[this.typed].tick;
        const tick = Math.round(wanted[this.typed] / size);
        wanted[this.typed] = Number((tick * size).toPrecision(12));
        const {runs} = this.page;
        const alike = runs.filter(run => run.standsFor.some(([from, to]) => from <= tick && tick <= to));
        return alike.length > 0 ? alike : [runs[0]]; // The scene refuses that value, so it misses the goal.
    }

    /** The control that was just used matters most. The others move if no run has their values. */
    choose(changed, value) {
        const wanted = Object.assign([...this.setting], {[changed]: value});
        const weightOf = index => (index === changed ? 1e6 : 1);
        const distanceTo = ({setting}) => this.views.reduce((sum, view, index) => sum +
            (index === this.typed ? 0 : weightOf(index) * view.distance(setting[index], wanted[index])), 0);
        const run = this.runsFor(wanted).reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a));
        this.show(run.setting.map((recorded, index) => (index === this.typed ? wanted[index] : recorded)));
        const inexact = [changed, this.typed].find(index => index >= 0 &&
            this.views[index].distance(run.setting[index], wanted[index]) > 1e-9);
        if (inexact !== undefined) {
            this.note.textContent = say("nearestRun", this.views[inexact].wordsOf(run.setting[inexact]));
        }
        this.play(run);
    }

    /** The whole setting, in words. */
    words() {
        return this.views.map((view, index) => view.wordsOf(this.setting[index])).join("; ");
    }
}
