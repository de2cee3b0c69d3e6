/* global element, LiveProse, Viewer, Controls, questionOf */
/* exported PageView */

/** One page of the lesson: its text, its recording, its controls and its question. */
class PageView {
    constructor(page) {
        this.page = page;
        this.text = new LiveProse(page.text, "text");
        this.viewer = new Viewer(this);
        this.controls = new Controls(page, run => this.playInSight(run));
        this.question = questionOf(this);
        this.parts = [this.text.element, this.viewer.element,
            element("div", {className: "below"}, this.controls.element, this.question.element)];
        this.question.begin();
    }

    play(run, isShown = false) {
        this.question.started(run, isShown);
        return this.viewer.open(run, {mustBeStepped: Boolean(this.page.task && this.page.task.isStepped)});
    }

    playInSight(run, isShown = false) {
        this.viewer.picture.canvas.scrollIntoView({block: "nearest"});
        return this.play(run, isShown);
    }

    setAndPlay(run, isShown = false) {
        this.controls.show(run.setting);
        return this.playInSight(run, isShown);
    }

    opened(clip) {
        this.text.makeRoomFor(clip.frames.map(frame => frame.values));
    }

    showed(index, clip) {
        this.text.show(clip.frames[index].values);
        this.question.showed(index, clip);
    }

    tapped(control, value) {
        if (!this.controls.element.hidden) {
            this.controls.choose(control, value);
        }
    }
}
