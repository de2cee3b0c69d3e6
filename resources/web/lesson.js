/* global data, element, button, say, Viewer, answers, resultsPage */

/** Like the window, it takes a decimal comma, and the unit after the number. */
function numberIn(typed, unit) {
    const text = (unit && typed.trim().endsWith(unit) ? typed.trim().slice(0, -unit.length) : typed)
        .replace(/\s/g, "").replace("−", "-");
    const couldBeThousands = /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text);
    return /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) && !couldBeThousands
        ? Number(text.replace(",", ".")) : NaN;
}

function prose(html, className = "") {
    return element("div", {innerHTML: html, className});
}

/** One page of the lesson: its text, its recording, and what it asks. */
class PageView {
    constructor(page) {
        this.page = page;
        this.viewer = new Viewer();
        this.text = prose(page.text, "text");
        this.asking = element("div", {className: "asking"});
        this.asking.setAttribute("aria-live", "polite");
        this.below = element("div", {}, this.asking);
        this.viewer.open(page.run, {isLocked: Boolean(page.prediction)});
        if (page.prediction) {
            this.ask(page.prediction.choices ? this.choices() : [this.numberBox()]);
            return;
        }
        if (page.solved) {
            this.ask([element("p", {className: "aside"}, say("task"))]);
        } else if (page.hasHandles) {
            this.asking.append(element("p", {className: "aside"}, say("handles")));
        }
        this.offerSettings();
    }

    ask(parts) {
        const page = this.page;
        const hints = element("div");
        const hint = button(say("hint"), "hint", () => {
            hints.append(prose(page.hints[hints.children.length], "note"));
            hint.hidden = hints.children.length === page.hints.length;
            answers.note(page, {hints: Math.max(answers.of(page).hints, hints.children.length)});
        });
        hint.hidden = page.hints.length === 0;
        const show = button(say(page.solved ? "solve" : "showMe"), "showMe", () => {
            answers.note(page, {standing: "shown"});
            if (page.solved) {
                this.solve();
            } else {
                this.run("", prose("", "note"));
            }
        });
        this.asking.append(...parts, hints, element("div", {className: "row"}, hint, show));
    }

    choices() {
        return this.page.prediction.choices.map(choice => element("button", {
            className: "choice", innerHTML: choice.html,
            onclick: () => this.predict(choice.words, choice.isRight, choice.reply),
        }));
    }

    numberBox() {
        const {value, within, unit} = this.page.prediction;
        const box = element("input", {type: "text", className: "guess", placeholder: say("guess")});
        box.setAttribute("aria-label", say("guess"));
        const problem = element("p", {className: "note wrong", hidden: true}, say("notANumber"));
        const row = element("div", {className: "row"}, box, unit,
            element("button", {className: "primary test"}, say("test")));
        return element("form", {onsubmit: event => {
            event.preventDefault();
            const guess = numberIn(box.value, unit);
            problem.hidden = Number.isFinite(guess);
            if (problem.hidden) {
                const words = `${Number(guess.toPrecision(4))} ${unit}`.replace(/^-/, "−").trim();
                this.predict(words, Math.abs(guess - value) <= within * (1 + 1e-9), "");
            }
        }}, row, problem);
    }

    predict(words, isRight, reply) {
        const standing = isRight ? "right" : "wrong";
        answers.note(this.page, {standing, answer: words});
        const verdict = prose(reply, "note verdict " + standing);
        verdict.prepend(element("p", {}, element("strong", {}, say(standing)), " ", say("predicted", words)));
        this.run(say("watch", words), verdict, isRight);
    }

    run(whileWaiting, verdict, isRight = false) {
        const {choices, measured} = this.page.prediction;
        if (!choices) {
            verdict.append(element("p", {}, say("measured", measured)));
        } else if (!isRight) {
            const right = choices.find(choice => choice.isRight);
            verdict.append(element("p", {}, element("strong", {}, say("answer")), " ", right.words));
        }
        this.asking.replaceChildren(element("p", {}, whileWaiting));
        this.show(this.page.run, () => {
            this.asking.replaceChildren(verdict, prose(this.page.conclusion, "conclusion"));
            verdict.scrollIntoView({block: "nearest"});
            this.offerSettings();
        });
    }

    solve() {
        this.asking.replaceChildren(prose(this.page.solution + this.page.conclusion, "note conclusion"));
        this.show(this.page.solved);
    }

    show(run, atEnd = null) {
        this.text.innerHTML = run.text || this.page.text;
        this.viewer.open(run, {atEnd});
        this.viewer.canvas.scrollIntoView({block: "nearest"});
        this.below.querySelectorAll("[aria-pressed]").forEach(
            each => each.setAttribute("aria-pressed", each.run === run));
    }

    offerSettings() {
        const offer = (words, run) => {
            const made = Object.assign(button(words, "setting", () => this.show(run)), {run});
            made.setAttribute("aria-pressed", run === this.page.run);
            return made;
        };
        const rows = new Map();
        for (const {control, value, run} of this.page.settings) {
            if (!rows.has(control)) {
                rows.set(control, element("div", {className: "row"}, control));
            }
            rows.get(control).append(offer(value, run));
        }
        if (rows.size > 0) {
            [...rows.values()].pop().append(offer(say("asAtFirst"), this.page.run));
            this.below.append(...rows.values());
        }
    }
}

let view = null;

/** The address holds the page's number, so that the browser's own Back works. */
function showPage() {
    const count = data.pages.length + (answers.questions.length > 0 ? 1 : 0);
    const number = Math.min(Math.max(parseInt(location.hash.slice(1), 10) || 1, 1), count);
    const page = data.pages[number - 1];
    if (view) {
        view.viewer.close();
    }
    view = page ? new PageView(page) : null;
    const title = element("h2", {tabIndex: -1}, page ? page.title : say("results"));
    const main = document.querySelector("main");
    main.className = page ? "page" : "";
    main.replaceChildren(title,
        ...(page ? [view.text, view.viewer.figure, view.below, view.viewer.footer] : resultsPage()));
    document.getElementById("place").textContent = page ? say("place", number, data.pages.length) : "";
    for (const [id, to] of [["back", number - 1], ["next", number + 1]]) {
        Object.assign(document.getElementById(id), {
            textContent: say(id), hidden: to < 1 || to > count,
            onclick: () => { location.hash = to; },
        });
    }
    title.focus();
    scrollTo(0, 0);
}

answers.restore();
addEventListener("hashchange", showPage);
addEventListener("keydown", event => {
    const offset = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (view && offset && !event.altKey && event.target.tagName !== "INPUT") {
        view.viewer.step(offset);
    }
});
showPage();
