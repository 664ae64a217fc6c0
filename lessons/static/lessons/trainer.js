// Training, one merge at a time. The server's readable trainer has worked out every round.
import { newestOnly, post } from "../site/api.js";
import { barChart } from "../site/chart.js";
import { el, fill } from "../site/dom.js";
import { counted } from "../site/numbers.js";
import { throttled } from "../site/throttle.js";
import { mergeChips, tokenLabel } from "../tokens/token.js";
import { chunkTable, isPair, pairChips, verdict } from "./trainer-views.js";

const TIES = { greatest: "the greatest pair (our rule)", first_seen: "the pair seen first" };
const HINT = "Count in the table, then choose the pair that you think is the commonest.";
const BARS = 6;
const OFFERED = 12;

/** The commonest pairs, the winner first. */
function ranked({ pairs, winner }) {
  return [...pairs].sort((a, b) => b[2] - a[2] || isPair(b, winner) - isPair(a, winner));
}

function drawChart(container, round) {
  const bar = (pair) => ({
    label: `${tokenLabel({ hex: pair[0] })} + ${tokenLabel({ hex: pair[1] })}${isPair(pair, round.winner) ? " ★" : ""}`,
    value: pair[2],
    highlight: isPair(pair, round.winner),
  });
  const bars = ranked(round).slice(0, BARS).map(bar);
  if (!bars.length) return fill(container, el("p", { class: "muted" }, "No pairs are left to count."));
  barChart(container, { title: "The commonest pairs", category: { label: "Pair" }, value: { label: "Count" }, bars });
}

function settings(options, onchange) {
  const words = el("input", { value: options.words, maxlength: 2000, dir: "auto", spellcheck: "false", autocapitalize: "off" });
  const ties = el("select", {}, Object.entries(TIES).map(([value, name]) => el("option", { value, selected: value === options.ties }, name)));
  const predict = el("input", { type: "checkbox", checked: options.predict });
  const node = el(
    "div",
    { class: "tool-controls", oninput: ({ target }) => onchange(target === words ? "words" : target === ties ? "ties" : "predict") },
    el("label", { class: "control control-text" }, `Your words, each with how often it occurs (split rule: ${options.rule})`, words),
    el("label", { class: "control" }, "A tie goes to", ties),
    el("div", { class: "control control-checkbox" }, el("label", {}, predict, "Let me predict each merge")),
  );
  return { node, words, ties, predict };
}

export function mountTrainer(node, options) {
  const ask = newestOnly((request) => post("/api/v1/lessons/trainer/", request));
  const reload = throttled(load, 150);
  const controls = settings(options, (what) => {
    if (what === "words") [step, guess] = [0, undefined];
    (what === "predict" ? draw : reload)();
  });
  const [table, side, learned] = [el("div"), el("div", { class: "trainer-side" }), el("ol", { class: "merge-list learned", start: 0 })];
  const problem = el("p", { class: "notice error", role: "alert" });
  const said = el("div", { class: "trainer-verdict", role: "status" });
  const position = el("span", { class: "muted small" });
  const back = el("button", { type: "button", onclick: () => go(step - 1) }, "Back");
  const next = el("button", { type: "button", class: "primary", onclick: () => (isAsking() ? reveal(null) : go(step + 1)) }, "Merge");
  // `guess` is undefined until this round's counts are shown, and null if they were just asked for.
  let [rounds, step, guess] = [[], 0, undefined];
  const isAsking = () => controls.predict.checked && guess === undefined && rounds[step]?.winner != null;

  async function load() {
    const request = { words: controls.words.value, ties: controls.ties.value, rule: options.rule };
    const reply = await ask(request).catch((error) => ({ error }));
    problem.textContent = reply.error?.message ?? "";
    if (reply.error) return;
    rounds = reply.rounds;
    step = Math.min(step, rounds.length - 1);
    if (guess) guess = null;
    draw();
  }

  function go(to) {
    if (!rounds[to]) return;
    [guess, step] = [to < step ? null : undefined, to];
    draw();
  }

  function reveal(pair) {
    guess = pair;
    draw();
    next.focus({ preventScroll: true });
  }

  function offer(round) {
    // In the order they were first seen, so that their places give nothing away.
    const best = ranked(round).slice(0, OFFERED);
    const buttons = round.pairs.filter((pair) => best.includes(pair)).map((pair) => el("button", { type: "button", onclick: () => reveal(pair) }, pairChips(pair)));
    fill(side, el("p", {}, el("strong", {}, "Which pair is merged next?")), el("div", { class: "row pair-buttons" }, buttons));
  }

  function draw() {
    const round = rounds[step];
    if (!round) return;
    const asking = isAsking();
    fill(table, chunkTable(round, asking ? null : round.winner, rounds[step - 1]?.winner));
    if (asking) offer(round);
    else drawChart(side, round);
    fill(said, asking ? el("p", { class: "muted" }, HINT) : verdict(round, guess, controls.ties.value));
    fill(learned, rounds.slice(0, step).map(({ winner }) => el("li", {}, mergeChips({ hex: winner[0] }, { hex: winner[1] }))));
    next.textContent = asking ? "Show the counts" : "Merge";
    back.ariaDisabled = step === 0;
    next.ariaDisabled = !round.winner;
    position.textContent = `${counted(step, "merge")} so far · the corpus is ${counted(round.tokens, "token")} long`;
  }

  const buttons = el("div", { class: "row trainer-buttons" }, back, next, position);
  fill(node, controls.node, problem, el("div", { class: "side-by-side" }, table, side), said, buttons, learned);
  load();
}
