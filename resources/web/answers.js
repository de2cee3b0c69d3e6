/* global data, element, button, say */
/* exported answers, resultsPage */

/** The student's results, in the format that the Class view reads. Only a first answer counts. */
const answers = {
    questions: data.results.lessons[0].questions,

    // A lesson that has been changed starts afresh.
    key: "impulselab " + JSON.stringify(data.results.lessons),

    of(page) {
        return this.questions.find(question => question.title === page.title);
    },

    note(page, changes) {
        if (this.of(page).standing === "open") {
            Object.assign(this.of(page), changes);
            this.keep();
        }
    },

    /** A browser may refuse to store anything. The answers then last while the page is open. */
    stored(use) {
        try {
            return use(localStorage);
        } catch (refusal) {
            return null;
        }
    },

    keep() {
        const kept = JSON.stringify({student: data.results.student, questions: this.questions});
        this.stored(store => store.setItem(this.key, kept));
    },

    restore() {
        const kept = this.stored(store => JSON.parse(store.getItem(this.key)));
        if (kept) {
            data.results.student = kept.student;
            kept.questions.forEach((question, index) => Object.assign(this.questions[index], question));
        }
    },

    save() {
        data.results.time = new Date().toISOString();
        const file = new Blob([JSON.stringify(data.results, null, 2)], {type: "application/json"});
        const name = `${data.results.student} - ${data.results.lessons[0].title}`;
        element("a", {
            href: URL.createObjectURL(file),
            download: name.replace(/[\\/:*?"<>|]/g, " ").slice(0, 100) + ".json",
        }).click();
    },
};

function resultsPage() {
    const name = element("input", {type: "text", id: "student", value: data.results.student, maxLength: 100});
    name.oninput = () => {
        data.results.student = name.value.trim();
        answers.keep();
    };
    const note = element("p", {className: "aside"}, say("handIn"));
    const save = button(say("save"), "primary save", () => {
        note.textContent = say(data.results.student ? "handIn" : "needsName");
        if (data.results.student) {
            answers.save();
        } else {
            name.focus();
        }
    });
    const forget = button(say("forget"), "", () => {
        if (confirm(say("reallyForget"))) {
            answers.stored(store => store.removeItem(answers.key));
            location.hash = "";
            location.reload();
        }
    });
    const rows = answers.questions.map(({title, standing, answer}) => element("tr", {},
        element("td", {}, title),
        element("td", {}, data.words.standings[standing] + (answer ? ": " + answer : ""))));
    return [element("table", {}, ...rows),
        element("label", {className: "row"}, say("name"), name),
        element("div", {className: "row"}, save, forget), note];
}
