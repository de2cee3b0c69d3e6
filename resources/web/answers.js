/* global data, CompressionStream */
/* exported answers, answerStore, resultsAsText */

/** A browser may refuse to store anything, as it does in a sandboxed frame. The result is then null. */
function withStorage(use) {
    try {
        return use(localStorage);
    } catch (refusal) {
        return null;
    }
}

/** The browser's storage, and the page's own memory for whatever the browser does not take. */
const answerStore = {
    unstored: new Map(),

    get(key) {
        return this.unstored.get(key) || withStorage(store => store.getItem(key));
    },

    set(key, text) {
        this.unstored.set(key, text);
        withStorage(store => {
            store.setItem(key, text);
            this.unstored.delete(key);
        });
    },

    remove(key) {
        this.unstored.delete(key);
        withStorage(store => store.removeItem(key));
    },

    keys() {
        return [...new Set([...withStorage(store => Object.keys(store)) || [], ...this.unstored.keys()])];
    },

    /** Whether what it holds will still be there when the page is opened again. */
    isLasting() {
        return this.unstored.size === 0 && withStorage(store => store.length) !== null;
    },
};

/**
 * One student's results, in the format that the Class view reads. Only a first answer counts.
 * Several students may share a browser, so each attempt at the lesson is stored under its own key.
 */
const answers = {
    questions: data.results.lessons[0].questions,
    blank: JSON.stringify(data.results.lessons[0].questions),

    // A lesson whose words have been changed starts afresh.
    firstKey: "impulselab " + JSON.stringify(data.results.lessons,
        (name, value) => (name === "fingerprint" ? undefined : value)),
    attempt: null,

    keyOf(attempt) {
        return attempt === 0 ? this.firstKey : `${this.firstKey} #${attempt}`;
    },

    /** What is stored of an attempt. An answer to a question that has changed since is left out. */
    read(attempt) {
        let kept = {student: "", questions: []};
        try {
            kept = {...kept, ...JSON.parse(answerStore.get(this.keyOf(attempt)))};
        } catch (damage) {
            // The attempt starts afresh.
        }
        const questions = JSON.parse(this.blank).map((blank, index) => {
            const question = {...blank, ...kept.questions[index]};
            return question.fingerprint === blank.fingerprint ? question : blank;
        });
        const answered = questions.filter(question => question.standing !== "open").length;
        return {attempt, student: kept.student, time: kept.time || 0, questions, answered};
    },

    /** All of the stored attempts, oldest first. */
    attempts() {
        return answerStore.keys()
            .filter(key => key.startsWith(this.firstKey))
            .map(key => Number(key.slice(this.firstKey.length + 2)))
            .sort((a, b) => a - b).map(attempt => this.read(attempt));
    },

    /** With no number, it starts a new attempt. Two tabs that both start one share it. */
    start(attempt = Math.max(-1, ...this.attempts().map(each => each.attempt)) + 1) {
        this.attempt = attempt;
        data.results.student = "";
        this.questions.splice(0, Infinity, ...JSON.parse(this.blank));
        this.takeInStored();
    },

    /** Another tab may have answered in the meantime, and then its answer was the first. */
    takeInStored() {
        const kept = this.read(this.attempt);
        data.results.student = kept.student || data.results.student;
        this.questions.forEach((question, index) => {
            const other = kept.questions[index];
            const hints = Math.max(question.hints, other.hints);
            Object.assign(question, other.standing === "open" ? {} : other, {hints});
        });
    },

    change(make) {
        this.takeInStored();
        make();
        const kept = JSON.stringify(
            {student: data.results.student, time: Date.now(), questions: this.questions});
        answerStore.set(this.keyOf(this.attempt), kept);
    },

    of(page) {
        return this.questions.find(question => question.title === page.title);
    },

    note(page, changes) {
        this.change(() => {
            const question = this.of(page);
            const isDraft = question.standing === "written" && !question.isSubmitted;
            Object.assign(question, question.standing === "open" || isDraft ? changes : {});
        });
    },

    write(page, text, isSubmitted) {
        const answer = text.trim();
        this.note(page, {standing: answer ? "written" : "open", answer, isSubmitted});
    },

    setName(name) {
        this.change(() => { data.results.student = name; });
    },

    forget() {
        answerStore.remove(this.keyOf(this.attempt));
        this.start(this.attempt);
    },
};

async function deflated(bytes) {
    const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * The text that lessons/sharing/results_text.cpp reads. Between its marks only letters and digits
 * count, because mail and chat programs change punctuation and white space.
 */
async function resultsAsText(owner, json) {
    const bytes = await deflated(new TextEncoder().encode(json));
    const letters = btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""))
        .replace(/=/g, "").replace(/[z+/]/g, mark => "z" + "z+/".indexOf(mark));
    return [`Impulse Lab: ${owner}`, `BEGIN-IMPULSELAB version 1, length ${letters.length}`,
        ...letters.match(/.{1,64}/g), "END-IMPULSELAB"].join("\n");
}
