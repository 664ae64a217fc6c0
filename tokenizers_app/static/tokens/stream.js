// A text as a flow of chips, in reading order, with every letter drawn whole.
import { el } from "../site/dom.js";
import { tokenChip, tokenText, utf8 } from "./token.js";

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
// Arabic letters join the next one, except those that Unicode lists as right-joining or non-joining.
const JOINS_NEXT = /(?![ءآأؤإاةدذرزوٱ-ٷڈ-ڙۀۃ-ۋۍۏےۓە])(?=\p{L})[\u0620-\u06d5]\p{M}*$/u;
const JOINS_PREVIOUS = /^(?=\p{L})[\u0622-\u06d5]/u;
const MARKS = { ltr: "\u200e", rtl: "\u200f" };
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });

// Every lane, at every move of its slider, asks about the same text.
let latest = { text: null, boundaries: null };

/** Maps the byte offset of each boundary between letters to its index in the string. */
function letterBoundaries(text) {
  if (latest.text === text) return latest.boundaries;
  const boundaries = new Map([[0, 0]]);
  latest = { text, boundaries };
  let offset = 0;
  for (const { segment, index } of graphemes.segment(text)) {
    if (segment === "\r\n") boundaries.set(offset + 1, index + 1);
    boundaries.set((offset += utf8(segment).length), index + segment.length);
  }
  return boundaries;
}

/** The shortest runs of tokens that begin and end between letters. */
function groupsOf(text, tokens) {
  const boundaries = letterBoundaries(text.slice(0, (tokens.at(-1)?.end ?? 0) + 128));
  const groups = [];
  let [members, end] = [[], 0];
  tokens.forEach((token, at) => {
    members.push(at);
    end = Math.max(end, token.end);
    const next = tokens[at + 1]?.start ?? Infinity;
    if (next < end || (next === end && !boundaries.has(end))) return;
    let [from, to] = [tokens[members[0]].start, end];
    while (from > 0 && !boundaries.has(from)) from--;
    while (to < next && to < end + 64 && !boundaries.has(to)) to++;
    const source = text.slice(boundaries.get(from), boundaries.get(to));
    // Some tokenizers give white space no token, so a line may also end between two tokens.
    const skipped = boundaries.has(next)
      ? text.slice(boundaries.get(to), boundaries.get(next))
      : "";
    // A token of no width, such as </w>, stays on the line of the word that it ends.
    const owed = from === to && groups.at(-1)?.endsLine;
    if (owed) groups.at(-1).endsLine = false;
    const endsLine = owed || /\n\s*$/.test(source + skipped);
    groups.push({ members, source, from, to, endsLine, dropsSpace: /\s/.test(skipped) });
    members = [];
  });
  return groups;
}

function directionOf(source) {
  const letter = source.match(/\p{L}/u)?.[0];
  if (letter) return RIGHT_TO_LEFT.test(letter) ? "rtl" : "ltr";
  return /\p{Nd}/u.test(source) ? "number" : null;
}

/** Gives `parent` these children, leaving in place those it has: the browser then redoes less. */
function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function groupNode(chips, source, dir) {
  for (const chip of chips) if (chip.dir !== dir) chip.dir = dir;
  if (chips.length === 1) return chips[0];
  let group = chips[0].closest(".token-group");
  if (group?.dataset.source !== source || group.lastChild.firstChild !== chips[0]) {
    group = el(
      "span",
      { class: "token-group", "data-source": source },
      tokenText({ text: source }),
      el("span", { class: "token-pieces" }),
    );
  }
  for (const chip of chips) chip.classList.remove("joined-before", "joined-after");
  arrange(group.lastChild, chips);
  group.dir = dir;
  return group;
}

// To the browser a chip has no direction, so invisible marks lend it that of its text,
// and the chips of a number are kept together, left to right.
function inReadingOrder(items) {
  if (!items.some((item) => item.direction === "rtl")) return items.map((item) => item.node);
  const nodes = [];
  items.forEach(({ node, direction }, at) => {
    if (direction in MARKS)
      nodes.push(new Text(MARKS[direction]), node, new Text(MARKS[direction]));
    else if (direction !== "number") nodes.push(node);
    else if (items[at - 1]?.direction === "number") nodes.at(-1).append(node);
    else nodes.push(el("bdi", { dir: "ltr" }, node));
  });
  return nodes;
}

function gapBefore({ previousElementSibling: drawn }) {
  return drawn?.matches(".token-gap") ? drawn : el("span", { class: "token-gap", "aria-hidden": "true" });
}

const joined = (a, b) =>
  Boolean(a && b) && a.to === b.from && JOINS_PREVIOUS.test(b.source) && JOINS_NEXT.test(a.source);

/**
 * Draws `tokens` (`{id, hex, start, end}`, as the API gives them) of `text` and returns their
 * chips in the same order. `chip(token, index)` may supply each one.
 */
export function drawTokens(container, text, tokens, chip = (token) => tokenChip(token)) {
  const chips = tokens.map(chip);
  const groups = groupsOf(text, tokens);
  const lines = [];
  groups.forEach((group, index) => {
    const direction = directionOf(group.source || (groups[index - 1]?.source ?? ""));
    const node = groupNode(
      group.members.map((at) => chips[at]),
      group.source,
      direction === "rtl" ? "rtl" : "ltr",
    );
    node.classList.toggle("joined-before", joined(groups[index - 1], group));
    node.classList.toggle("joined-after", joined(group, groups[index + 1]));
    const startsLine = index === 0 || groups[index - 1].endsLine;
    // T5 drops the space too, but then spells it at the start of the next token.
    const isSpelled = tokens[group.members[0]].hex?.startsWith("20");
    if (startsLine) lines.push([]);
    else if (groups[index - 1].dropsSpace && !isSpelled) lines.at(-1).push({ node: gapBefore(node) });
    lines.at(-1).push({ node, direction });
  });
  const drawn = container.querySelectorAll(":scope > .token-line");
  const lineNode = (items, at) => {
    const line = drawn[at] ?? el("div", { class: "token-line" });
    const dir = items.find((item) => item.direction in MARKS)?.direction ?? "ltr";
    if (line.dir !== dir) line.dir = dir;
    arrange(line, inReadingOrder(items));
    return line;
  };
  arrange(container, lines.map(lineNode));
  container.classList.add("token-stream");
  return chips;
}
