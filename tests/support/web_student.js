/* global view */
/* exported doLesson */

/**
 * Goes through an exported lesson, and does each page's actions with the page's own buttons and
 * boxes. It ends on the results, and returns what went wrong, which is "" if nothing did.
 */
async function doLesson(actionsOfPages) {
    const faults = [];
    const find = selector => document.querySelector(selector);
    const all = selector => [...document.querySelectorAll(selector)];
    addEventListener("error", event => faults.push(event.message));
    addEventListener("unhandledrejection", event => faults.push(String(event.reason)));
    const settle = async () => {
        while (find("[aria-busy]") && faults.length === 0) {
            await new Promise(done => setTimeout(done));
        }
    };
    const fill = (box, value) => {
        box.value = value;
        box.dispatchEvent(new Event("input"));
    };
    const doing = {
        press: (selector, index) => all(selector)[index].click(),
        pressWords: (selector, words) => all(selector).find(each => each.textContent.includes(words)).click(),
        type: (selector, value) => {
            fill(find(selector), value);
            find(selector).dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        },
        write: (selector, words) => {
            fill(find(selector), words);
            find(".submit").click();
        },
        step: selector => {
            while (!find(".verdict") && !find(selector).disabled) {
                find(selector).click();
            }
        },
    };

    for (const actions of actionsOfPages) {
        const expect = (holds, fault) => holds || faults.push(`${find("h2").textContent}: ${fault}`);
        await settle();
        expect(!find(".verdict"), "it has a verdict at the start");
        for (const [action, selector, value] of actions) {
            doing[action](selector, value);
            await settle();
        }
        if (!find(".time").hidden) {
            fill(find(".time"), find(".time").max);
        }
        const {seconds, steps, played} = view.viewer.clip;
        expect(actions.length === 0 || find(".verdict.right, .written"), "it was not accepted");
        expect(seconds <= 1 / 15 || (steps && played.length <= 15) || played.length === 1, "it is jerky");
        expect(!/[\uF8F0\uF8F1]/.test(find("main").textContent), "a live value is missing");
        expect(document.documentElement.scrollWidth <= innerWidth, "it is wider than the screen");
        await new Promise(done => {
            addEventListener("hashchange", done, {once: true});
            find("#next").click();
        });
    }
    return faults.join("; ");
}
