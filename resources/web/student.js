/* global data, element, button, say, answers */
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

function saveResults() {
    answers.takeInStored();
    data.results.time = new Date().toISOString();
    // Only written answers need version 2 of the format.
    data.results.version = answers.questions.some(({standing}) => standing === "written") ? 2 : 1;
    const json = JSON.stringify(data.results, (key, value) => (key === "isSubmitted" ? undefined : value), 2);
    const file = new Blob([json], {type: "application/json"});
    const name = `${data.results.student} - ${data.results.lessons[0].title}`;
    element("a", {
        href: URL.createObjectURL(file),
        download: name.replace(/[\\/:*?"<>|]/g, " ").slice(0, 100) + ".json",
    }).click();
}

function resultsPage() {
    const name = element("input", {type: "text", id: "student", value: data.results.student, maxLength: 100});
    name.oninput = () => answers.setName(name.value.trim());
    const note = element("p", {className: "aside"}, say("handIn"));
    const save = button(say("save"), "primary save", () => {
        note.textContent = say(data.results.student ? "handIn" : "needsName");
        if (data.results.student) {
            saveResults();
        } else {
            name.focus();
        }
    });
    const forget = button(say("forget"), "", () => {
        if (confirm(say("reallyForget"))) {
            answers.forget();
            location.hash = "";
            location.reload();
        }
    });
    const rows = answers.questions.map(({title, standing, answer}) => element("tr", {},
        element("td", {}, title),
        element("td", {}, data.resultsWords.standings[standing] + (answer ? ": " + answer : ""))));
    return [element("table", {}, ...rows),
        element("label", {className: "row"}, say("name"), name),
        element("div", {className: "row"}, save, forget), note];
}
