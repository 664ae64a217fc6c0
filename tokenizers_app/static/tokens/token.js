// One token as a chip. `templatetags/tokens.py` draws the same chip on the server.
import { el } from "../site/dom.js";
import { gettext } from "../site/gettext.js";
import { markMeaning } from "./marks.js";

const HUES = 10;
const SIGNS = { " ": "▁", "\n": "↵", "\t": "⇥", "\r": "␍" };
const UNSEEN = "\\p{C}\\p{Z}\\p{Default_Ignorable_Code_Point}▁";
const PIECE = new RegExp(
  `(?<sign>[ \\n\\t\\r]+)|(?<code>[${UNSEEN}])` +
    `|(?<letters>[^${UNSEEN}](?:[^${UNSEEN}]|[\\u200c\\u200d\\ufe0f\\u{e0020}-\\u{e007f}])*)`,
  "gu",
);
// Well-formed UTF-8 (Unicode's table 3-7), over a string with one character for each byte.
const WHOLE_CHARACTERS = new RegExp(
  "((?:[\\0-\\x7f]|[\\xc2-\\xdf]T|\\xe0[\\xa0-\\xbf]T|[\\xe1-\\xec\\xee\\xef]TT|\\xed[\\x80-\\x9f]T|\\xf0[\\x90-\\xbf]TT|[\\xf1-\\xf3]TTT|\\xf4[\\x80-\\x8f]TT)+)".replaceAll(
    "T",
    "[\\x80-\\xbf]",
  ),
);
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const utf8 = (text) => encoder.encode(text);
export const hexOf = (bytes) => bytes.reduce((hex, byte) => hex + HEX[byte], "");
export const bytesOf = (hex) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

function shown(kind, text) {
  if (kind === "sign") return text.replace(/./gs, (character) => SIGNS[character]);
  if (kind === "code")
    return `U+${text.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  return /^\p{M}/u.test(text) ? `◌${text}` : text;
}

function textPieces(text) {
  return Array.from(text.matchAll(PIECE), ({ 0: match, groups }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return { kind, text: shown(kind, match), source: match, size: utf8(match).length };
  });
}

function bytePieces(bytes) {
  const runs = Array.from(bytes, (byte) => String.fromCharCode(byte))
    .join("")
    .split(WHOLE_CHARACTERS);
  return runs.flatMap((run, at) => {
    const data = Uint8Array.from(run, (character) => character.charCodeAt(0));
    if (at % 2) return textPieces(decoder.decode(data));
    return run
      ? [
          {
            kind: "bytes",
            text: hexOf(data).toUpperCase().match(/../g).join(" "),
            size: run.length,
          },
        ]
      : [];
  });
}

/** The bytes as a text of the same size: each that is not part of a whole character is a "?". */
export const textOf = (bytes) =>
  bytePieces(bytes).map(({ source, size }) => source ?? "?".repeat(size)).join("");

const tokenBytes = ({ hex, text }) => (hex == null ? utf8(text) : bytesOf(hex));

/** Those of its tokenizer's `marks` that the token is spelled with. */
export function marksOn(token) {
  const { inside = "", end = "" } = token.marks ?? {};
  if (token.unknown || !(inside || end)) return { inside: "", end: "" };
  const text = decoder.decode(tokenBytes(token));
  return {
    inside: text.startsWith(inside) && text !== inside ? inside : "",
    end: text.endsWith(end) ? end : "",
  };
}

function piecesOf(token) {
  const [bytes, marks] = [tokenBytes(token), marksOn(token)];
  const [before, after] = ["inside", "end"].map((place) => {
    const text = marks[place];
    return { kind: "mark", place, text, source: text, size: utf8(text).length };
  });
  const pieces = bytePieces(bytes.subarray(before.size, bytes.length - after.size));
  return [before, ...pieces, after].filter((piece) => piece.size);
}

const hue = (token) =>
  tokenBytes(token).reduce((value, byte) => (value * 31 + byte) % 65521, 0) % HUES;

/** The chip's text as one string, for labels and charts. */
export function tokenLabel(token) {
  const spaced = ({ kind, text }) => (kind === "bytes" || kind === "code" ? ` ${text} ` : text);
  return piecesOf(token).map(spaced).join("").trim();
}

/** The chip's text without its box. */
export function tokenText(token) {
  const pieces = piecesOf(token).map(({ kind, place, text }) =>
    el("span", { class: `token-${kind}`, dir: place && "ltr", title: place && markMeaning(place, text) }, text),
  );
  return el("span", { class: "token-text", dir: "auto" }, pieces);
}

/**
 * `token` is `{hex}` or `{text}`, with an optional `id`, and the `marks` of its tokenizer.
 * With `unknown`, it is the text that an unknown token swallowed.
 */
export function tokenChip(token, { tag = "span", ...attributes } = {}) {
  return el(
    tag,
    { class: token.unknown ? "token unknown" : `token hue-${hue(token)}`, ...attributes },
    tokenText(token),
    (token.unknown || token.id != null) &&
      el("span", { class: "token-id" }, token.unknown ? gettext("unknown") : String(token.id)),
  );
}

/** Where byte `offset` of a piece lies in its text; inside a character, at its start or its end. */
function indexIn(piece, offset, isEnd) {
  if (piece.kind === "bytes") return 3 * offset - (isEnd ? 1 : 0);
  if (piece.kind === "code") return isEnd ? piece.text.length : 0;
  let [index, size] = [piece.text.length - piece.source.length, 0];
  for (const character of piece.source) {
    const next = size + utf8(character).length;
    if (isEnd ? size >= offset : next > offset) break;
    [index, size] = [index + character.length, next];
  }
  return index;
}

/** The parts of a chip's text that show bytes `from` to `to` of its token. */
export function chipRanges(chip, token, from, to) {
  const nodes = chip.querySelector(".token-text").children;
  let start = 0;
  return piecesOf(token).flatMap((piece, at) => {
    const [low, high] = [Math.max(from - start, 0), Math.min(to - start, piece.size)];
    start += piece.size;
    if (low >= high) return [];
    const range = new Range();
    range.setStart(nodes[at].firstChild, indexIn(piece, low, false));
    range.setEnd(nodes[at].firstChild, indexIn(piece, high, true));
    return [range];
  });
}

function merged(left, right) {
  const rest = tokenBytes(right).subarray(utf8(marksOn(right).inside).length);
  return { hex: hexOf(tokenBytes(left)) + hexOf(rest), marks: right.marks };
}

/** "left + right → result". */
export function mergeChips(left, right, result = merged(left, right)) {
  return el(
    "span",
    { class: "merge" },
    tokenChip(left),
    " + ",
    tokenChip(right),
    " → ",
    tokenChip(result),
  );
}
