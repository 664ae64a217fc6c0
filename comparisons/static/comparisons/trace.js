// One encoding, read at any position of the slider. This only filters what the tokenizer made.
import { hexOf } from "../tokens/token.js";

/** A token of the text: leaves `first` to `stop`. One that a merge made has `rank` and `parts`. */
function nodesOf({ leaves, joins, hex, unknown_id, marks, origins = {}, nested = true }, textBytes) {
  const hasMarks = Boolean(marks?.inside || marks?.end);
  const learned = new Map();
  const familyOf = (id) => {
    if (!origins[id]) return null;
    const [rank, left, right, count] = origins[id];
    const part = (one) => ({ id: one, hex: hex[one], marks, ...familyOf(one) });
    if (!learned.has(id)) learned.set(id, { rank, count, parts: [part(left), part(right)] });
    return learned.get(id);
  };
  const nodeOf = (id, first, stop) => {
    const [start, end, unknown] = [leaves[first][1], leaves[stop - 1][2], id === unknown_id];
    const typed = (unknown || hasMarks) && hexOf(textBytes.subarray(start, end));
    const node = { id, hex: unknown ? typed : hex[id], start, end, first, stop, unknown };
    // A "##" that was typed is no mark.
    if (hasMarks && typed !== node.hex) node.marks = marks;
    return Object.assign(node, familyOf(id));
  };
  const bottom = leaves.map(([id], first) => nodeOf(id, first, first + 1));
  const widest = [...bottom];
  const made = joins.map(([rank, id, first, stop, count]) => {
    const node = nodeOf(id, first, stop);
    if (!nested) return node;
    const parts = [widest[first]];
    while (parts.at(-1).stop < stop) parts.push(widest[parts.at(-1).stop]);
    return (widest[first] = Object.assign(node, { rank, count, parts }));
  });
  return { bottom, made };
}

/** Replaces the shown tokens from leaf `first` with the best ones, up to where their cuts meet. */
function recut(shown, best, first) {
  const [before, after] = [[shown.get(first)], [best[first]]];
  while (before.at(-1).stop !== after.at(-1).stop) {
    if (before.at(-1).stop < after.at(-1).stop) before.push(shown.get(before.at(-1).stop));
    else after.push(best[after.at(-1).stop]);
  }
  for (const node of before) shown.delete(node.first);
  for (const node of after) shown.set(node.first, node);
  return { before, after };
}

function changesOf(joins, bottom, made) {
  const byRank = new Map();
  joins.forEach(([rank], at) => (byRank.get(rank) ?? byRank.set(rank, []).get(rank)).push(at));
  const [best, shown, latest] = [[...bottom], new Map(bottom.entries()), bottom.map(() => -1)];
  return [...byRank.keys()].sort((a, b) => a - b).flatMap((rank) => {
    const firsts = byRank.get(rank).map((at) => {
      const { first } = made[at];
      if (at > latest[first]) [best[first], latest[first]] = [made[at], at];
      return first;
    });
    const places = firsts.sort((a, b) => a - b).flatMap((first) => {
      const [old, now] = [shown.get(first), best[first]];
      return !old || (old.id === now.id && old.stop === now.stop) ? [] : [recut(shown, best, first)];
    });
    return rank >= 0 && places.length ? [{ rank, places, tokenCount: shown.size }] : [];
  });
}

export class Trace {
  #leaves;
  #made;
  #changes = null;
  #latest = {};

  /** `answer` is one result of `compare/traces/`. */
  constructor(answer, textBytes) {
    ({ bottom: this.#leaves, made: this.#made } = nodesOf(answer, textBytes));
    this.about = answer;
  }

  /** The steps that change this text, in order: `{rank, places: [{before, after}], tokenCount}`. */
  get changes() {
    return (this.#changes ??= changesOf(this.about.joins, this.#leaves, this.#made));
  }

  /** The new tokens of each of those steps. */
  get steps() {
    return this.changes.map(({ places }) => places.flatMap((place) => place.after));
  }

  /** Whether its steps are rounds of pruning, and not merges. */
  get isPruned() {
    return Boolean(this.about.round_sizes);
  }

  /** Only a vocabulary that starts from bytes needs no unknown token. */
  get isOfBytes() {
    return this.about.unknown_id === undefined;
  }

  /** The token that holds leaf number `leaf` at this position of the slider. */
  tokenAt(leaf, position) {
    return this.tokens(position).find((token) => token.first <= leaf && leaf < token.stop);
  }

  tokens(position) {
    if (this.#latest.position === position) return this.#latest.tokens;
    const best = [...this.#leaves];
    this.about.joins.forEach(([rank, , first], at) => {
      if (rank < position) best[first] = this.#made[at];
    });
    const tokens = [];
    for (let at = 0; at < best.length; at = best[at].stop) tokens.push(best[at]);
    this.#latest = { position, tokens };
    return tokens;
  }

  /** The vocabulary's size. An import with several merges for one token is taken to grow evenly. */
  sizeAt(position) {
    const { round_sizes, base_size, vocab_size, step_count } = this.about;
    if (!step_count) return vocab_size;
    return round_sizes?.[position] ?? Math.round(base_size + ((vocab_size - base_size) * position) / step_count);
  }

  logProbability(id, position) {
    return this.about.log_probabilities?.[id]?.[position] ?? null;
  }

  /** The round that prunes a token, from 1, or null. */
  prunedIn(id) {
    const known = this.about.log_probabilities?.[id]?.length;
    return known <= this.about.step_count ? known : null;
  }

  /** `[position, tokens]` at the start, the end and wherever the tokens change. */
  curve() {
    const changes = this.changes.map(({ rank, tokenCount }) => [rank + 1, tokenCount]);
    const points = [[0, this.tokens(0).length], ...changes];
    const [last, count] = points.at(-1);
    return last < this.about.step_count ? [...points, [this.about.step_count, count]] : points;
  }
}
