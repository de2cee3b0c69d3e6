/* global data */
/* exported numberIn, numberInWords, digitsOf */

/** With the digits of any script as 0 to 9, and without the marks that set the writing's direction. */
function inPlainDigits(text) {
    // Unicode keeps each script's digits together, from 0 to 9.
    const valueOf = digit => {
        let before = 0;
        while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) {
            ++before;
        }
        return before % 10;
    };
    return text.normalize("NFKC").replace(/\p{Nd}/gu, valueOf).replace(/\s/g, " ").replace(/\p{Cf}/gu, "");
}

/** Whether the mark parts thousands here, as in 12,500 or 1,00,000, and is no decimal mark. */
function isGrouped(number, mark) {
    return mark !== "" && /^[-+]?[1-9]\d*(_\d{2,3})*_\d{3}(?![\d_])/.test(number.split(mark).join("_"));
}

/**
 * Reads a number by the window's rule (readTypedNumber), with the marks of the locale in which the
 * page was made. The result is null for anything else.
 */
function bareNumberIn(typed) {
    const {group, decimal, minus, exponent} = data.numberMarks;
    let number = inPlainDigits(typed.replace(/×10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])/g, "e")).trim().toLowerCase()
        .split(inPlainDigits(exponent).toLowerCase()).join("e")
        .split(inPlainDigits(minus)).join("-").replace(/−/g, "-");
    for (const mark of [inPlainDigits(group), " "]) {
        number = isGrouped(number, mark) && !number.includes("_") ? number.split(mark).join("") : number;
    }
    number = number.split(decimal).join(".").replace(/,/g, ".");
    const isNumber = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(number) && Number.isFinite(Number(number));
    return isNumber ? Number(number) : null;
}

/** A unit that is not in the table, such as "shots", is a kind of its own. */
function unitSpelled(text) {
    const spelling = text.replace(/[º˚]/g, "°").normalize("NFKC").replace(/−/g, "-")
        .replace(/[\s\p{Cf}·⋅∙•*.^]/gu, "");
    return data.numberMarks.units.find(unit => unit.spelling === spelling) ||
        {spelling, base: spelling, size: 1};
}

/**
 * Reads a number in `unit` by the window's rule (readTypedMeasure). It may be followed by that unit,
 * or by another of the same kind, from which it is converted. The result is null for anything else.
 */
function numberIn(text, unit) {
    const bare = bareNumberIn(text);
    if (bare !== null) {
        return bare;
    }
    const longestUnit = 30;
    const typed = text.trim();
    const wanted = unitSpelled(unit || "");
    for (let length = 1; length < Math.min(typed.length, longestUnit); ++length) {
        const given = unitSpelled(typed.slice(-length));
        const number = bareNumberIn(typed.slice(0, -length));
        const value = number * given.size / wanted.size;
        if (number !== null && given.spelling && given.base === wanted.base && Number.isFinite(value)) {
            return Number(value.toPrecision(12));
        }
    }
    return null;
}

function digitsOf(value, digits = 7) {
    const rounded = Number(value.toPrecision(digits));
    return String(rounded).replace(".", data.numberMarks.decimal).replace(/^-/, "−");
}

/** To four digits, as the window repeats a prediction. */
function numberInWords(value, unit) {
    return `${digitsOf(value, 4)} ${unit}`.trim();
}
