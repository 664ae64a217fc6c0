// Saving a comparison as one HTML file, with a choice of the tokenizers that go in whole.
import { post } from "../site/api.js";
import { el, fill } from "../site/dom.js";
import { saveFile } from "../site/download.js";
import { gettext } from "../site/gettext.js";
import { siteSource } from "./source.js";

/** @typedef {{id: string, name: string, baseline: ?string, isGone: boolean, trace: any}} Lane */

/** @type {Map<string, Promise<boolean>>} */
const runnable = new Map();

/** @param {Lane} lane */
function runsInBrowser({ id, baseline, isGone, trace }) {
  if (baseline || isGone || !trace) return false;
  const leaveItToTheServer = () => true;
  if (!runnable.has(id)) runnable.set(id, siteSource.encoder(id).then(Boolean, leaveItToTheServer));
  return runnable.get(id);
}

/**
 * The ticks, and the download of what they chose. The server says when that needs a warning.
 * @param {import("./comparison.js").Comparison} comparison
 * @param {(label: string, action: () => unknown) => HTMLElement} button It shows any failure.
 */
export function fileChooser(comparison, button) {
  /** @type {Map<string, boolean>} By id. Until its box is touched, a tokenizer is in if public. */
  const ticks = new Map();
  const boxes = el("div");
  const legend = el("legend", {}, gettext("Put in whole, to split new text"));
  const choices = el("fieldset", { class: "small", hidden: true }, legend, boxes);
  const warning = el("div", { role: "alert" });

  /** @param {Lane} lane */
  const isChosen = (lane) => ticks.get(lane.id) ?? lane.trace.about.is_public;

  /** One lane for each tokenizer that a browser can run. */
  async function offered() {
    /** @type {Lane[]} */
    const lanes = comparison.lanes;
    const runs = await Promise.all(lanes.map(runsInBrowser));
    const still = lanes.filter((lane, at) => runs[at] && comparison.lanes.includes(lane));
    return [...new Map(still.map((lane) => [lane.id, lane])).values()];
  }

  /** @param {Lane} lane */
  function box(lane) {
    const input = el("input", { type: "checkbox", checked: isChosen(lane) });
    input.addEventListener("change", () => {
      ticks.set(lane.id, input.checked);
      fill(warning);
    });
    return el("label", {}, input, lane.name);
  }

  async function update() {
    fill(warning);
    const lanes = await offered();
    choices.hidden = !lanes.length;
    fill(boxes, lanes.map(box));
  }

  /** @param {object} body */
  async function save(body, query = "") {
    const file = await post(`/api/v1/compare/file/${query}`, body, { asFile: true });
    saveFile("comparison.html", file);
    fill(warning);
  }

  async function download() {
    const whole = (await offered()).filter(isChosen).map((lane) => lane.id);
    const body = { ...comparison.request(), whole };
    await save(body).catch((error) => {
      if (!error.body?.confirm) throw error;
      fill(
        warning,
        el("p", { class: "notice warning small" }, error.body.whole.join(" ")),
        button(gettext("Download it anyway"), () => save(body, "?confirm=true")),
      );
    });
  }
  return { choices, warning, update, download };
}
