// A text with a switch in each gap between its letters.
import { el } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { tokenLabel } from "./token.js";

/** @param {string} text */
export const lettersOf = (text) =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

/** @param {string} letter */
const spoken = (letter) => (letter === " " ? gettext("space") : letter);

/**
 * Makes the buttons one stop of the Tab key, with the arrows, Home and End moving among them.
 * @param {HTMLElement} group @param {HTMLElement[]} buttons @param {HTMLElement} [first]
 */
export function oneTabStop(group, buttons, first = buttons[0]) {
  for (const button of buttons) button.tabIndex = button === first ? 0 : -1;
  group.onkeydown = (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const at = buttons.indexOf(from);
    const on = getComputedStyle(from).direction === "rtl" ? -1 : 1;
    /** @type {Record<string, number>} */
    const places = { ArrowRight: at + on, ArrowLeft: at - on, Home: 0, End: buttons.length - 1 };
    const next = buttons[places[event.key]];
    if (!next) return;
    event.preventDefault();
    oneTabStop(group, buttons, next);
    next.focus();
  };
}

/**
 * A cut is the number of letters before it. Tapping a gap changes `cuts`, and calls `onChange`.
 * @param {string[]} letters @param {Set<number>} cuts @param {() => void} onChange
 * @returns {HTMLElement}
 */
export function cutter(letters, cuts, onChange) {
  const gaps = letters.slice(1).map((after, at) => {
    const places = { before: spoken(letters[at]), after: spoken(after), gap: at + 1 };
    const gap = el("button", {
      type: "button",
      class: "cut-gap",
      "aria-pressed": String(cuts.has(at + 1)),
      "aria-label": gettext("Cut between %(before)s and %(after)s, gap %(gap)s", places),
      onclick() {
        if (!cuts.delete(at + 1)) cuts.add(at + 1);
        gap.setAttribute("aria-pressed", cuts.has(at + 1));
        onChange();
      },
    });
    return gap;
  });
  const cells = letters.map((text, at) =>
    el(
      "span",
      { class: "cut-cell" },
      el("span", { class: "cut-letter" }, tokenLabel({ text })),
      gaps[at],
    ),
  );
  const label = gettext("Cuts in %(text)s", { text: letters.join("").trim() });
  const row = el(
    "div",
    { class: "cut-picker", role: "group", dir: "auto", "aria-label": label },
    cells,
  );
  oneTabStop(row, gaps);
  return row;
}
