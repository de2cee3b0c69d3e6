/* exported data, element, button, say, Viewer */

const data = JSON.parse(document.getElementById("data").textContent);

/** Text among the children stays text. Only what the program wrote goes in as innerHTML. */
function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

function button(words, className, onclick) {
    return element("button", {type: "button", className, onclick}, words);
}

function say(key, ...values) {
    return (data.words[key] || data.resultsWords[key]).replace(/%(\d)/g, (mark, number) => values[number - 1]);
}

/** Shows a recorded run: a clip that plays, or figures to step through. */
class Viewer {
    constructor() {
        this.canvas = element("canvas");
        this.canvas.setAttribute("role", "img");
        this.caption = element("p", {className: "caption"});
        this.charts = element("div", {className: "charts"});
        this.slider = element("input", {type: "range", min: 0});
        this.slider.setAttribute("aria-label", say("frame"));
        this.slider.oninput = () => this.goTo(Number(this.slider.value));
        this.player = button("", "play", () => (this.timer ? this.pause() : this.play()));
        this.back = button(say("stepBack"), "stepBack", () => this.step(-1));
        this.on = button(say("stepOn"), "stepOn", () => this.step(1));
        this.controls = element("div", {className: "row"}, this.player, this.back, this.slider, this.on);
        this.figure = element("figure", {}, this.canvas, this.controls, this.caption);
        this.footer = element("div", {className: "footer"}, this.charts,
            element("p", {className: "aside recording"}, say("recording")));
    }

    /** While it is locked, it shows only the start. `atEnd` is called once the end is reached. */
    async open(run, {isLocked = false, atEnd = null} = {}) {
        this.pause();
        this.run = run;
        this.controls.hidden = true;
        const pictures = await Promise.all(run.frames.map(frame => this.load(frame.picture)));
        if (this.run !== run) {
            return;
        }
        Object.assign(this, {pictures, atEnd, index: Infinity});
        Object.assign(this.canvas, {width: pictures[0].width, height: pictures[0].height});
        this.canvas.setAttribute("aria-label", isLocked ? say("recording") : run.description);
        this.slider.max = pictures.length - 1;
        this.controls.hidden = isLocked || pictures.length === 1;
        this.player.hidden = !run.seconds;
        this.back.hidden = this.on.hidden = Boolean(run.seconds);
        this.caption.setAttribute("aria-live", run.seconds ? "off" : "polite");
        this.charts.replaceChildren(...(isLocked ? [] : run.charts).map(
            chart => element("img", {src: chart.picture, alt: chart.title})));
        this.show(run.first || 0);
        if (!isLocked && run.seconds && pictures.length > 1) {
            this.play();
        }
    }

    load(address) {
        return address && new Promise(done => {
            const picture = new Image();
            picture.onload = () => done(picture);
            picture.src = address;
        });
    }

    /** Each frame holds only what changed, so going back draws again from the first. */
    show(index) {
        const frames = this.run.frames;
        for (let i = index < this.index ? 0 : this.index + 1; i <= index; ++i) {
            if (this.pictures[i]) {
                this.canvas.getContext("2d").drawImage(this.pictures[i], frames[i].x, frames[i].y);
            }
        }
        this.index = this.slider.value = index;
        this.caption.textContent = frames[index].caption;
        this.caption.hidden = frames.length === 1 && /^\d/.test(frames[0].caption);
        this.back.disabled = index === 0;
        this.on.disabled = index === frames.length - 1;
        if (this.on.disabled) {
            this.pause();
            const atEnd = this.atEnd;
            this.atEnd = null;
            if (atEnd) {
                atEnd();
            }
        }
    }

    goTo(index) {
        this.pause();
        this.show(index);
    }

    step(offset) {
        if (!this.controls.hidden && this.run.frames[this.index + offset]) {
            this.goTo(this.index + offset);
        }
    }

    play() {
        if (this.on.disabled) {
            this.show(0);
        }
        this.timer = setInterval(() => this.show(this.index + 1), 1000 * this.run.seconds);
        this.player.textContent = say("pause");
    }

    pause() {
        clearInterval(this.timer);
        this.timer = null;
        this.player.textContent = say("play");
    }

    close() {
        this.pause();
        this.run = null;
    }
}
