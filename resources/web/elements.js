/* exported data, element, button, say, prose, LiveProse */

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
    return (data.words[key] || data.resultsWords[key]).replace(/%(\d)/g, (mark, place) => values[place - 1]);
}

function prose(html, className = "") {
    return element("div", {innerHTML: html, className});
}

/** A text with live values. Its HTML has the index of each between two private-use characters. */
class LiveProse {
    constructor(html, className) {
        this.element = prose(html, className);
        this.templates = new Map();
        const walker = document.createTreeWalker(this.element, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
            if (walker.currentNode.data.includes("\uF8F0")) {
                this.templates.set(walker.currentNode, walker.currentNode.data);
            }
        }
        this.show([]);
    }

    show(values) {
        for (const [node, template] of this.templates) {
            const words = template.replace(/\uF8F0(\d+)\uF8F1/g, (mark, index) => values[index] || "…");
            if (node.data !== words) {
                node.data = words;
            }
        }
        return this.element;
    }

    /** Keeps room for the longest values, so that what is below the text does not jump as they change. */
    makeRoomFor(allValues) {
        const longer = (a, b) => a.map((value, index) => (value.length < b[index].length ? b[index] : value));
        this.show(allValues.reduce(longer));
        this.element.style.minHeight = this.templates.size > 0 ? `${this.element.offsetHeight}px` : "";
    }
}
