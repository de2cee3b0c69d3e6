/* global element, button, say, Picture */
/* exported Viewer */

/** gui/export/web/recording.h describes what a clip holds. */
function unpackClip(packed) {
    const bytes = Uint8Array.from(atob(packed), letter => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new window.DecompressionStream("deflate"));
    return new Response(stream).json();
}

/** A chart, with a cursor at the frame that is showing. */
class ChartView {
    constructor(chart) {
        this.chart = chart;
        this.picture = new Picture();
        this.picture.setSize(chart.size);
        this.picture.canvas.setAttribute("aria-label", chart.title);
        this.cursor = element("div", {className: "cursor"});
        const share = pixels => `${100 * pixels / chart.size[1]}%`;
        Object.assign(this.cursor.style, {top: share(chart.top), height: share(chart.bottom - chart.top)});
        this.element = element("div", {className: "chart"}, this.picture.canvas, this.cursor);
    }

    show(frame) {
        const {drawings, cursor, size} = this.chart;
        this.picture.show(drawings.filter(({fromFrame}) => fromFrame <= frame).pop().drawing);
        this.cursor.hidden = typeof cursor[frame] !== "number";
        this.cursor.style.left = `${100 * cursor[frame] / size[0]}%`;
    }
}

/** Shows a recorded run. It plays the clip, and steps through it on a page that steps. */
class Viewer {
    /** The listener has `opened(clip)`, `showed(index, clip)` and `tapped(control, value)`. */
    constructor(listener) {
        this.listener = listener;
        this.picture = new Picture();
        this.picture.canvas.onclick = event => this.tap(event);
        this.slider = element("input", {type: "range", className: "time", min: 0});
        this.slider.setAttribute("aria-label", say("frame"));
        this.slider.oninput = () => this.goTo(Number(this.slider.value));
        this.player = button("", "play", () => (this.request ? this.pause() : this.play()));
        this.back = button(say("stepBack"), "stepBack", () => this.step(-1));
        this.on = button(say("stepOn"), "stepOn", () => this.step(1));
        this.clock = element("span", {className: "clock"});
        this.transport = element("div", {className: "row transport", hidden: true},
            this.player, this.back, this.on, this.slider, this.clock);
        this.figure = element("figure", {}, this.picture.canvas, this.transport);
        this.caption = element("div", {className: "caption"});
        this.charts = element("div", {className: "charts"});
        this.element = element("div", {className: "stage"}, this.figure,
            element("div", {className: "side"}, this.caption, this.charts));
    }

    /**
     * A run that is locked shows only its start. One that `mustBeStepped` has no slider to skip ahead
     * with, unless it is long. The result is whether the run is still the one that is wanted.
     */
    async open(run, {isLocked = false, mustBeStepped = false} = {}) {
        this.close();
        const opening = this.opening = {};
        this.figure.setAttribute("aria-busy", true);
        const clip = await unpackClip(run.clip);
        if (this.opening !== opening) {
            return false;
        }
        Object.assign(this, {clip, isLocked});
        this.figure.removeAttribute("aria-busy");
        this.figure.style.setProperty("--shape", clip.size[0] / clip.size[1]);
        this.picture.setSize(clip.size);
        this.picture.canvas.setAttribute("aria-label", isLocked ? say("recording") : clip.description);
        this.transport.hidden = isLocked || clip.frames.length === 1;
        this.player.hidden = new Set(clip.played).size === 1;
        this.back.hidden = this.on.hidden = !clip.steps;
        const mostPresses = 60;
        Object.assign(this.slider,
            {max: clip.frames.length - 1, hidden: mustBeStepped && !(clip.concludesAt > mostPresses)});
        this.chartViews = isLocked ? [] : clip.charts.map(chart => new ChartView(chart));
        this.charts.replaceChildren(...this.chartViews.map(chart => chart.element));
        const hasCaption = clip.frames.some(frame => frame.caption);
        this.caption.hidden = !hasCaption;
        this.element.classList.toggle("hasSide", hasCaption || clip.charts.length > 0);
        this.element.classList.toggle("hasCharts", clip.charts.length > 0);
        this.listener.opened(clip);
        this.show(clip.played[0]);
        if (!isLocked) {
            this.play();
        }
        return true;
    }

    show(index) {
        const frame = this.clip.frames[index];
        this.index = this.slider.value = index;
        this.picture.show(frame.drawing);
        this.chartViews.forEach(chart => chart.show(index));
        this.clock.textContent = frame.clock;
        this.caption.innerHTML = frame.caption;
        this.back.disabled = index === 0;
        this.on.disabled = index === this.clip.frames.length - 1;
        this.listener.showed(index, this.clip);
    }

    goTo(index) {
        this.pause();
        this.show(index);
    }

    step(offset) {
        if (this.clip && !this.isLocked && this.clip.frames[this.index + offset]) {
            this.goTo(this.index + offset);
        }
    }

    tap(event) {
        const fingerReach = 30;
        const [x, y] = this.picture.placeOf(event);
        const distanceTo = spot => Math.hypot(spot[0] - x, spot[1] - y);
        const spots = this.clip && !this.isLocked ? [...this.clip.frames[this.index].spots] : [];
        const [nearest] = spots.sort((a, b) => distanceTo(a) - distanceTo(b));
        if (nearest && distanceTo(nearest) < fingerReach) {
            this.listener.tapped(nearest[2], nearest[3]);
        }
    }

    /** It goes on from the frame that is showing, or starts again if that is the last. */
    play() {
        const {played, seconds} = this.clip;
        const last = played.length - 1;
        const from = this.index < played[last] ? played.findIndex(index => index >= this.index) : 0;
        let began = null;
        const advance = now => {
            began = began === null ? now : began;
            const place = Math.min(last, from + Math.floor((now - began) / 1000 / seconds));
            this.request = requestAnimationFrame(advance);
            if (place === last) {
                this.pause();
            }
            if (played[place] !== this.index) {
                this.show(played[place]);
            }
        };
        this.request = requestAnimationFrame(advance);
        this.player.textContent = say("pause");
        this.caption.setAttribute("aria-live", "off");
    }

    pause() {
        cancelAnimationFrame(this.request);
        this.request = null;
        this.player.textContent = say("play");
        this.caption.setAttribute("aria-live", "polite");
    }

    close() {
        this.pause();
        this.clip = this.opening = null;
    }
}
