/* global data, element, button, say, answers, answerStore, resultsAsText */
/* exported earlierAttempts, attemptPage, resultsPage */

function earlierAttempts() {
    return answers.attempts().filter(({student, answered}) => student || answered > 0);
}

/** Asks whose answers to go on with. Starting again deletes nobody's. */
function attemptPage(whenChosen) {
    const choose = attempt => () => {
        answers.start(attempt);
        whenChosen();
    };
    const rows = earlierAttempts().map(({attempt, student, time, answered}) => {
        const when = new Date(time).toLocaleString([], {dateStyle: "medium", timeStyle: "short"});
        const about = [say("answered", answered, answers.questions.length), time ? when : ""].join(" ");
        return element("div", {className: "row"},
            button(say(student ? "continueAs" : "continueUnnamed", student), "continue", choose(attempt)),
            element("span", {className: "aside"}, about));
    });
    const startAgain = button(say("startAgain"), "primary startAgain", choose(undefined));
    return [element("p", {}, say("sharedBrowser")), ...rows, element("div", {className: "row"}, startAgain)];
}

/** The contents of a results file. */
function resultsAsJson(indent) {
    answers.takeInStored();
    data.results.time = new Date().toISOString();
    // Only written answers need version 2 of the format.
    data.results.version = answers.questions.some(({standing}) => standing === "written") ? 2 : 1;
    return JSON.stringify(data.results, (key, value) => (key === "isSubmitted" ? undefined : value), indent);
}

function ownerOfResults() {
    return `${data.results.student || say("noName")} - ${data.results.lessons[0].title}`;
}

/** A page cannot find out whether the browser saved the file, and the message says so. */
function saveResults() {
    const file = new Blob([resultsAsJson(2)], {type: "application/json"});
    const download = ownerOfResults().replace(/[\\/:*?"<>|\s]+/g, " ").slice(0, 100) + ".json";
    element("a", {href: URL.createObjectURL(file), download}).click();
    return say("saved", download);
}

/** The older way to copy comes first, because it also works in most frames. */
async function copyResults(box) {
    box.focus();
    box.setSelectionRange(0, box.value.length);
    try {
        if (!document.execCommand("copy")) {
            await navigator.clipboard.writeText(box.value);
        }
        return say("copied");
    } catch (refusal) {
        return say("notCopied");
    }
}

/** The name, and the two ways to hand in: as text, and as a file. */
function handInSection(whenChanged) {
    const name = element("input", {type: "text", id: "student", value: data.results.student, maxLength: 100});
    const box = element("textarea", {id: "resultsText", readOnly: true, rows: 4, spellcheck: false});
    box.setAttribute("aria-label", say("resultsAsText"));
    box.onclick = () => box.setSelectionRange(0, box.value.length);
    const status = element("p", {className: "note status"});
    status.setAttribute("role", "status");

    // Each text waits for the one before it, so the box ends with the latest.
    let shown = Promise.resolve();
    const showText = () => {
        shown = shown.then(async () => {
            const json = resultsAsJson(0);
            box.value = await resultsAsText(ownerOfResults(), json);
        });
    };
    showText();
    name.oninput = () => {
        answers.setName(name.value.trim());
        status.textContent = "";
        showText();
        whenChanged();
    };
    const onceNamed = handIn => async () => {
        await shown;
        if (data.results.student) {
            status.textContent = await handIn();
            status.scrollIntoView({block: "nearest"});
        } else {
            status.textContent = say("needsName");
            name.focus();
        }
    };
    window.onstorage = () => box.isConnected && showText(); // Another tab has added an answer.

    return element("section", {className: "handIn"},
        element("h3", {}, say("handInTitle")),
        answerStore.isLasting() ? "" : element("p", {className: "note wrong unstored"}, say("notStored")),
        element("label", {className: "row"}, say("name"), name),
        element("p", {className: "aside"}, say("handIn")), box,
        element("div", {className: "row"},
            button(say("copy"), "primary copy", onceNamed(() => copyResults(box))),
            button(say("save"), "save", onceNamed(saveResults))),
        status);
}

/** It asks in the page itself, because a sandboxed frame may not open a dialog. */
function clearingRow(whenCleared) {
    const row = element("div", {className: "row clearing"});
    const offer = button(say("forget"), "forget", () => {
        row.replaceChildren(question, clear, keep);
        keep.focus();
    });
    const question = element("p", {id: "reallyForget"}, say("reallyForget"));
    const clear = button(say("clearThem"), "clearThem", () => {
        answers.forget();
        whenCleared();
    });
    const keep = button(say("keepThem"), "keepThem", () => {
        row.replaceChildren(offer);
        offer.focus();
    });
    keep.setAttribute("aria-describedby", question.id);
    row.append(offer);
    return row;
}

function resultsTable() {
    const rows = answers.questions.map(({title, standing, answer}) => element("tr", {},
        element("td", {}, title),
        element("td", {}, data.resultsWords[standing] + (answer ? ": " + answer : ""))));
    return element("table", {className: "results"}, ...rows);
}

/** `whenChanged` is called when the student types a name or clears their answers. */
function resultsPage(whenChanged = () => {}) {
    const page = element("div");
    const fill = () => page.replaceChildren(resultsTable(), handInSection(whenChanged), clearingRow(() => {
        fill();
        const cleared = element("p", {className: "cleared", tabIndex: -1}, say("cleared"));
        page.lastChild.replaceChildren(cleared);
        cleared.focus();
        whenChanged();
    }));
    fill();
    return [page];
}
