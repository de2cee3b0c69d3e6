/* global data, element, say, answers, PageView, earlierAttempts, attemptPage, resultsPage */

let view = null;

function showScreen(title, className, parts) {
    const heading = element("h2", {tabIndex: -1}, title);
    Object.assign(document.querySelector("main"), {className}).replaceChildren(heading, ...parts);
    heading.focus();
    scrollTo(0, 0);
}

function closeView() {
    if (view) {
        view.viewer.close();
    }
    view = null;
}

function askWhoIsThere() {
    closeView();
    answers.attempt = null;
    document.querySelectorAll("nav button, #who").forEach(each => { each.hidden = true; });
    const {student} = earlierAttempts().sort((a, b) => a.time - b.time).pop() || {};
    showScreen(student ? say("continueOrStart", student) : say("continueOrStartUnnamed"), "",
        attemptPage(showPage));
}

function showStudent() {
    const isUsed = data.results.student || answers.questions.some(({standing}) => standing !== "open");
    Object.assign(document.getElementById("who"), {
        hidden: answers.attempt === null || !isUsed, onclick: askWhoIsThere,
        textContent: data.results.student ? say("notYou", data.results.student) : say("anotherStudent"),
    });
}

/** The address holds the page's number, so that the browser's own Back works. Some frames forbid that. */
function turnTo(number) {
    try {
        location.hash = number;
    } catch (refusal) {
        showPage(number);
    }
}

function showPage(wanted = parseInt(location.hash.slice(1), 10) || 1) {
    if (answers.attempt === null) {
        return;
    }
    const count = data.pages.length + (answers.questions.length > 0 ? 1 : 0);
    const number = Math.min(Math.max(wanted, 1), count);
    const page = data.pages[number - 1];
    closeView();
    answers.takeInStored();
    view = page ? new PageView(page) : null;
    document.getElementById("place").textContent = page ? say("place", number, data.pages.length) : "";
    for (const [id, to] of [["back", number - 1], ["next", number + 1]]) {
        Object.assign(document.getElementById(id), {
            textContent: say(id), hidden: to < 1 || to > count,
            onclick: () => turnTo(to),
        });
    }
    showStudent();
    if (page) {
        showScreen(page.title, "page", view.parts);
    } else {
        showScreen(say("results"), "", resultsPage(showStudent));
    }
}

/** The second tap of a double tap may land on a question that the first has just brought up. */
function ignoreSecondTaps() {
    let first = null;
    addEventListener("click", event => {
        const isSecond = first && event.timeStamp - first.timeStamp < 500 &&
            Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < 30;
        if (isSecond && event.target.closest(".below button") && !first.target.closest(".below")) {
            event.preventDefault();
            event.stopPropagation();
        } else {
            first = event.detail > 0 ? event : null;
        }
    }, {capture: true});
}

ignoreSecondTaps();
addEventListener("keydown", event => {
    const offset = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (view && offset && !event.altKey && !["INPUT", "TEXTAREA"].includes(event.target.tagName)) {
        view.viewer.step(offset);
    }
});

function begin() {
    if (!window.DecompressionStream) {
        showScreen(say("oldBrowser"), "", []);
        return;
    }
    if (data.index) {
        document.querySelector("header").prepend(element("a", {href: data.index}, say("allLessons")));
    }
    document.getElementById("recording").textContent = say("recording");
    addEventListener("hashchange", () => showPage());
    if (earlierAttempts().length > 0) {
        askWhoIsThere();
    } else {
        answers.start();
        showPage();
    }
}

// Chromium sometimes gives a local file an empty store if it asks for one while it is still loading.
addEventListener("load", () => requestAnimationFrame(begin));
