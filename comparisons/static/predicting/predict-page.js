// The predict page: three views of one model, or its progress until it is ready.
import { follower } from "../measures/following.js";
import { get } from "../site/api.js";
import { el, fill, pageData } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { afterPause } from "../site/pacing.js";
import { switches } from "./controls.js";
import { mountNeighbours } from "./neighbours.js";
import { mountNext } from "./next.js";
import { mountTwoWays } from "./two-ways.js";

/** @typedef {Record<string, string | undefined>} State */

const LONGEST_ADDRESS = 3000; // web servers refuse one not much longer
const { model, examples, others } = pageData("predicting");
const asked = Object.fromEntries(new URLSearchParams(location.search));
/** @type {Record<string, {name: string, mount: Function, example: State, panel?: HTMLElement, state?: State}>} */
const VIEWS = {
  next: { name: gettext("Next token"), mount: mountNext, example: { text: examples.prompt } },
  "two-ways": {
    name: gettext("Two ways"),
    mount: mountTwoWays,
    example: { text: examples.prompt, way: "space" },
  },
  neighbours: {
    name: gettext("Neighbours"),
    mount: mountNeighbours,
    example: { text: examples.word },
  },
};
const opening = Object.hasOwn(VIEWS, asked.view) ? asked.view : "next";
let current = opening;

/** Leaves out what is still the example, so that another model opens on its own. */
function address(m = model.id) {
  const { state = {}, example } = VIEWS[current];
  const query = new URLSearchParams({ m, view: current });
  for (const [name, value] of Object.entries(state)) {
    const isUsed = { second: state.way === "text", other: state.way === "tokenizer" }[name] ?? true;
    if (isUsed && value !== undefined && value !== example[name]) query.set(name, value);
  }
  if (String(query).length > LONGEST_ADDRESS) query.delete("text");
  return `?${query}`;
}

const keepAddress = afterPause(() => history.replaceState(null, "", address()), 300);

/** @param {HTMLElement} card @param {string} key */
function open(card, key) {
  const view = VIEWS[key];
  current = key;
  if (!view.panel) {
    const { text, way, second, other } = key === opening ? asked : /** @type {State} */ ({});
    view.state = { text: text ?? view.example.text, way, second, other };
    view.panel = card.appendChild(el("div"));
    const onChange = (/** @type {State} */ state) => {
      view.state = state;
      keepAddress();
    };
    view.mount(view.panel, { ...view.state, models: [model], others, onChange });
  }
  for (const { panel } of Object.values(VIEWS)) if (panel) panel.hidden = panel !== view.panel;
  keepAddress();
}

/** @param {HTMLProgressElement} bar */
async function followTraining(bar) {
  const ask = async () => {
    const { state, progress } = await get(`/api/v1/language-models/${model.id}/`);
    return { progress, finished: !["queued", "running"].includes(state) };
  };
  const show = (/** @type {{progress: number}} */ { progress }) => {
    bar.value = progress;
  };
  // If it failed or is gone, the page itself says so.
  await Promise.allSettled([follower()(ask, show)]);
  location.reload();
}

const menu = /** @type {HTMLSelectElement} */ (document.getElementById("model"));
const views = document.getElementById("views");
const bar = document.querySelector("progress");

// The arrow keys change a closed menu at every step, so they open nothing until Enter.
let isBrowsing = false;
const openModel = () =>
  isBrowsing || menu.value === model.id || location.assign(address(menu.value));
menu.addEventListener("change", openModel);
menu.addEventListener("keydown", ({ key }) => {
  isBrowsing = key !== "Enter";
  openModel();
});
menu.addEventListener("keyup", () => {
  isBrowsing = false;
});
if (views) {
  const card = el("div", { class: "card" });
  const names = Object.fromEntries(Object.entries(VIEWS).map(([key, { name }]) => [key, name]));
  fill(
    views,
    switches(gettext("View"), names, opening, (key) => open(card, key)),
    card,
  );
  open(card, opening);
}
if (bar) followTraining(bar);
