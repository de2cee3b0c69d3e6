/* global element, button, say, prose, LiveProse, answers, numberIn, numberInWords, typedNumberBox */
/* exported questionOf */

function boldNote(className, heading, words = "") {
    return element("div", {className: "note " + className},
        element("p", {}, element("strong", {}, heading), " ", words));
}

/** What a page asks. This one asks nothing. The page's view tells it of each run and each frame. */
class Question {
    constructor(view) {
        this.view = view;
        this.page = view.page;
        this.conclusion = new LiveProse(this.page.conclusion, "conclusion");
        this.element = element("div", {className: "asking"});
        this.element.setAttribute("aria-live", "polite");
    }

    begin() {
        this.view.play(this.page.runs[0]);
    }

    started() {}

    showed() {}

    /** The hints, and the buttons that ask for them and for the answer. */
    help(showMe) {
        const page = this.page;
        const hints = element("div");
        const hint = button(say("hint"), "hint", () => {
            hints.append(prose(page.hints[hints.children.length], "note"));
            hint.hidden = hints.children.length === page.hints.length;
            answers.note(page, {hints: Math.max(answers.of(page).hints, hints.children.length)});
        });
        hint.hidden = page.hints.length === 0;
        const show = button(say("showMe"), "showMe", () => {
            answers.note(page, {standing: "shown"});
            showMe();
        });
        show.hidden = !showMe;
        return element("div", {}, hints, element("div", {className: "row"}, hint, show));
    }
}

class PredictionQuestion extends Question {
    begin() {
        if (answers.of(this.page).standing !== "open") {
            this.isTested = true;
            super.begin();
            return;
        }
        this.view.controls.element.hidden = true;
        this.view.viewer.open(this.page.runs[0], {isLocked: true});
        this.element.append(...(this.page.prediction.choices ? this.choices() : this.numberBox()),
            this.help(() => this.test()));
    }

    choices() {
        return this.page.prediction.choices.map(choice => element("button", {
            className: "choice", innerHTML: choice.html,
            onclick: () => this.predict(choice.words, choice.isRight),
        }));
    }

    numberBox() {
        const {value, within, unit} = this.page.prediction;
        const problem = element("p", {className: "note wrong", hidden: true},
            say(unit ? "notAMeasure" : "notANumber", unit));
        const submit = () => {
            const guess = numberIn(box.value, unit);
            problem.hidden = guess !== null;
            if (problem.hidden) {
                this.predict(numberInWords(guess, unit), Math.abs(guess - value) <= within * (1 + 1e-9));
            }
        };
        const box = Object.assign(typedNumberBox(say("guess"), "guess", submit), {placeholder: say("guess")});
        return [element("div", {className: "row"}, box, unit, button(say("test"), "primary test", submit)),
            problem];
    }

    predict(words, isRight) {
        answers.note(this.page, {standing: isRight ? "right" : "wrong", answer: words});
        this.test();
    }

    test() {
        const {answer} = answers.of(this.page);
        this.element.replaceChildren(element("p", {}, answer && say("watch", answer)));
        this.isWatching = true;
        this.view.playInSight(this.page.runs[0]);
    }

    showed(index, clip) {
        if (this.isWatching && index >= clip.concludesAt) {
            Object.assign(this, {isWatching: false, isTested: true});
            this.view.controls.element.hidden = this.page.controls.length === 0;
            this.started(this.page.runs[0]);
            this.element.firstChild.scrollIntoView({block: "nearest"});
        }
    }

    /** With another setting, the conclusion stays only if the export found that it still holds. */
    started(run) {
        if (!this.isTested) {
            return;
        }
        const [first] = this.page.runs;
        const goBack = button(say("firstSetting"), "firstSetting", () => this.view.setAndPlay(first));
        this.element.replaceChildren(
            ...(run === first ? [this.verdict()] : []),
            ...(run.conclusion ? [this.conclusion.show(run.conclusion)] : []),
            ...(run === first ? [] : [element("p", {className: "aside"}, say("otherSetting")), goBack]));
    }

    /** It is made from the recorded answer, so the page never says more than what is handed in. */
    verdict() {
        const {standing, answer} = answers.of(this.page);
        const {choices, measured} = this.page.prediction;
        const {reply = ""} = (choices || []).find(choice => choice.words === answer) || {};
        const verdict = standing === "shown" ? element("div", {className: "note"})
            : boldNote("verdict " + standing, say(standing), say("predicted", answer));
        verdict.append(prose(reply));
        if (!choices) {
            verdict.append(element("p", {}, say("measured", measured)));
        } else if (standing !== "right") {
            const right = choices.find(choice => choice.isRight);
            verdict.append(element("p", {}, element("strong", {}, say("answer")), " ", right.words));
        }
        return verdict;
    }
}

class TaskQuestion extends Question {
    begin() {
        this.outcome = element("div");
        this.helping = this.help(() => this.showSolution());
        this.element.append(this.outcome, this.helping);
        super.begin();
        if (answers.of(this.page).standing === "done") {
            this.outcome.append(element("p", {className: "aside"}, say("doneBefore")));
        }
    }

    async showSolution() {
        const isOpen = await this.view.setAndPlay(this.page.runs.find(run => run.isSolution), true);
        if (isOpen && this.page.task.isStepped) {
            this.view.viewer.goTo(this.view.viewer.clip.concludesAt);
        }
    }

    /** A setting that works is recorded at once, so the student need not wait for the clip to end. */
    started(run, isShown) {
        Object.assign(this, {run, isShown, words: this.view.controls.words(), isJudged: false});
        this.isTry = this.hasBegun;
        this.hasBegun = true;
        this.helping.hidden = false;
        this.outcome.replaceChildren();
        if (run.conclusion && !this.page.task.isStepped) {
            this.record();
        }
    }

    record() {
        answers.note(this.page, {standing: "done", answer: this.words});
    }

    showed(index, clip) {
        const decidesAt = this.run.conclusion ? clip.concludesAt : clip.played[clip.played.length - 1];
        if (this.isJudged || index < decidesAt) {
            return;
        }
        this.isJudged = true;
        if (this.run.conclusion) {
            this.record();
            this.helping.hidden = true;
            const verdict = this.isShown && this.words ? boldNote("verdict", say("oneWay"), this.words)
                : boldNote("verdict right", say("done"), this.words && say("works", this.words));
            this.outcome.replaceChildren(verdict, this.conclusion.show(this.run.conclusion));
        } else if (this.isTry) {
            this.outcome.replaceChildren(boldNote("verdict wrong", say("notYet"), say("misses", this.words)));
        }
        if (this.isTry || this.run.conclusion) {
            this.outcome.firstChild.scrollIntoView({block: "nearest"});
        }
    }
}

/** The answer is kept as it is typed, and is fixed once the model answer has been seen. */
class WrittenQuestion extends Question {
    begin() {
        super.begin();
        this.ask();
    }

    ask() {
        const page = this.page;
        const {answer, isSubmitted} = answers.of(page);
        if (isSubmitted) {
            this.element.replaceChildren(
                element("p", {className: "note written"},
                        element("strong", {}, say("youWrote")), " ", answer),
                this.conclusion.show(page.runs[0].conclusion));
            return;
        }
        const box = element("textarea",
            {value: answer, rows: 5, maxLength: page.longestAnswer, placeholder: say("yourAnswer")});
        box.setAttribute("aria-label", say("yourAnswer"));
        const submit = button(say("submit"), "primary submit", () => {
            answers.write(page, box.value, true);
            this.ask();
        });
        submit.disabled = answer === "";
        box.oninput = () => {
            answers.write(page, box.value, false);
            submit.disabled = box.value.trim() === "";
        };
        this.element.append(box, submit, this.help(null));
    }
}

function questionOf(view) {
    const kinds = {prediction: PredictionQuestion, task: TaskQuestion, longestAnswer: WrittenQuestion};
    const [, Kind = Question] = Object.entries(kinds).find(([key]) => view.page[key]) || [];
    return new Kind(view);
}
