// The page's elements. Text goes in through `textContent` and `Option` alone, never as markup.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const checkbox = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} id */
export const dropdown = (id) => /** @type {HTMLSelectElement} */ (element(id));

/**
 * Leaves text that is already right alone, so that it can be selected and copied.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
    if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Each option's value is its index in `labels`, and that of `none` is -1.
 * @param {string} id
 * @param {string} none
 * @param {string[]} labels
 * @param {number} chosen
 */
export function setOptions(id, none, labels, chosen) {
    dropdown(id).replaceChildren(new Option(none, "-1"));
    labels.forEach((label, i) => dropdown(id).add(new Option(label, String(i))));
    dropdown(id).value = String(chosen);
}
