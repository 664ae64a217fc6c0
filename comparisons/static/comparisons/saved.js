// Lanes that came with all they have: in the single HTML file, and in a notebook.
import { el } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { Comparison } from "./comparison.js";
import { mountCurve } from "./curve.js";
import { mountLanes } from "./lanes.js";
import { legend } from "./legend.js";
import { mountReplay } from "./replay.js";
import { mountTextBox, mountTextFacts } from "./text-box.js";
import { mountViews } from "./views.js";

/**
 * @typedef {{id: string, baseline?: string | null}} Choice
 * @typedef {{text: string, allow_special: boolean, tokenizers: Choice[]}} Asked
 * @typedef {object} Saved
 * @property {string} text
 * @property {boolean} allowSpecial
 * @property {(Choice & {trace: any})[]} lanes
 * @property {Record<string, string>} encoders By id, as gzipped JSON in base 64.
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} packed */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/**
 * @param {Saved} saved
 * @param {(request: Asked) => Promise<any[]>} tracesOfNewText
 */
function sourceIn({ text, allowSpecial, lanes, encoders }, tracesOfNewText) {
  /** @param {Choice} choice */
  const savedTrace = ({ id, baseline = null }) =>
    lanes.find((lane) => lane.id === id && (lane.baseline ?? null) === baseline)?.trace;
  return {
    /** @param {string} id */
    encoder: async (id) => (Object.hasOwn(encoders, id) ? unpack(encoders[id]) : null),
    /** @param {Asked} request */
    traces: async (request) =>
      request.text === text && request.allow_special === allowSpecial
        ? request.tokenizers.map(savedTrace)
        : tracesOfNewText(request),
  };
}

/**
 * @param {Comparison} comparison
 * @param {Saved} saved
 */
function mountTyping(comparison, { text, allowSpecial }) {
  const type = mountTextBox(byId("typing"), comparison);
  function restore() {
    type(text);
    comparison.setText(text); // A text box changes CR to LF.
    comparison.setAllowSpecial(allowSpecial);
    byId("typing").querySelector("textarea")?.focus();
  }
  const label = gettext("Back to the saved text");
  const back = el("button", { type: "button", class: "small no-print", onclick: restore }, label);
  const facts = el("span", { class: "text-facts" });
  byId("typing").append(el("div", { class: "text-foot" }, back, facts));
  mountTextFacts(facts, comparison);
  comparison.watch(() => {
    back.disabled = comparison.typed === text && comparison.allowSpecial === allowSpecial;
  });
}

/**
 * Fills the page's #lanes, #lanes-foot and #workbench, and #typing if any lane can take new text.
 * @param {Saved} saved
 * @param {(request: Asked) => Promise<any[]>} tracesOfNewText For the lanes with no encoder.
 */
export function mountSaved(saved, tracesOfNewText) {
  const comparison = new Comparison(saved, sourceIn(saved, tracesOfNewText));
  // A notebook always has a text box. The file has its fixed text until one takes its place.
  if (Object.keys(saved.encoders).length || !byId("typing").hasChildNodes()) {
    mountTyping(comparison, saved);
  }
  const viewOf = mountLanes(byId("lanes"), comparison, { why: false });
  byId("lanes-foot").append(legend(comparison));
  mountViews(byId("workbench"), {
    replay: {
      label: gettext("Replay"),
      mount: (/** @type {HTMLElement} */ panel) => mountReplay(panel, comparison, viewOf),
    },
    curve: {
      label: gettext("Curve"),
      mount: (/** @type {HTMLElement} */ panel) => mountCurve(panel, comparison),
    },
  });
}
