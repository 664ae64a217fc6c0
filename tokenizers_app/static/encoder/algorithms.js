// How each algorithm cuts one chunk, at every position of the slider at once.
import { sizeOf } from "./cutting.js";

/** @import { Algorithm, ChunkTrace, EncoderJson, Join, Leaf, Merges } from "./shapes.js" */

const UNKNOWN = 0;
const utf8 = new TextEncoder();

/** @param {Iterable<number>} bytes */
const hexOf = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {Record<string, (json: EncoderJson) => Algorithm>} */
export const ALGORITHMS = { bpe, character_bpe: characterBpe, wordpiece, unigram };

/**
 * @param {EncoderJson} json
 * @returns {Algorithm}
 */
function bpe({ merges, byte_ids, whole_chunks }) {
  const hex = new Map(byte_ids.map((id, byte) => [id ?? -1, hexOf([byte])]));
  for (const [spelling, id] of Object.entries(whole_chunks)) hex.set(id, spelling);
  const replay = replayer(merges, hex);
  const last = merges.left.length - 1;
  return {
    trace(chunk) {
      /** @type {Leaf[]} */
      const leaves = [];
      utf8.encode(chunk).forEach((byte, at) => {
        if (byte_ids[byte] !== null) leaves.push([byte_ids[byte], at, at + 1]);
      });
      const joins = replay(leaves);
      // Some imports look a whole chunk up in their vocabulary, whatever the merges made of it.
      const whole = whole_chunks[leaves.map(([id]) => hex.get(id)).join("")];
      if (whole !== undefined && joins.length < leaves.length - 1) {
        joins.push([last, whole, 0, leaves.length, merges.count[last] ?? null]);
      }
      return { leaves, joins };
    },
    hexOf: (id) => hex.get(id) ?? "",
    about: () => ({ nested: true }),
  };
}

/**
 * @param {EncoderJson} json
 * @returns {Algorithm}
 */
function characterBpe({ merges, names, end_of_word, constants }) {
  const ids = new Map(names.map((name, id) => [name, id]));
  const hex = new Map(names.map((name, id) => [id, hexOf(utf8.encode(name))]));
  const replay = replayer(merges, hex);
  return {
    trace(chunk) {
      const letters = [...chunk];
      if (end_of_word === "separate") letters.push("");
      const leaves = leavesOf(letters, (letter, at) => {
        const isLast = at === letters.length - 1;
        return ids.get(isLast ? letter + constants.marks.end : letter) ?? UNKNOWN;
      });
      return { leaves, joins: replay(leaves) };
    },
    hexOf: (id) => hex.get(id) ?? "",
    about: () => ({ nested: true }),
  };
}

/**
 * The longest token that fits wins. So of the later tokens, only a longer one changes anything.
 * @param {EncoderJson} json
 * @returns {Algorithm}
 */
function wordpiece({ merges: { left, right, count }, names: alphabet, constants }) {
  const { inside } = constants.marks;
  const names = [...alphabet];
  left.forEach((id, rank) => {
    names.push(names[id] + names[right[rank]].slice(inside.length));
  });
  const piecesAt = pieceFinder(names);
  return {
    trace(chunk) {
      const letters = [...chunk];
      /** @type {ChunkTrace} */
      const { leaves, joins } = { leaves: [], joins: [] };
      for (let at = 0, start = 0; at < letters.length; ) {
        const pieces = piecesAt(letters, at, at ? inside : "");
        // That is one letter, unless the word starts by spelling [UNK] or ##.
        const leaf = pieces.findLast(([id]) => id < alphabet.length);
        if (!leaf) return { leaves: [[UNKNOWN, 0, sizeOf(chunk)]], joins: [] };
        const [first, end] = [leaves.length, start + sizeOf(letters.slice(at, leaf[1]).join(""))];
        leaves.push([leaf[0], start, end]);
        let reach = leaf[1];
        for (const [id, stop] of pieces.sort(([a], [b]) => a - b)) {
          const rank = id - alphabet.length;
          if (stop > reach) joins.push([rank, id, first, first + 1 + stop - leaf[1], count[rank]]);
          reach = Math.max(reach, stop);
        }
        [at, start] = [leaf[1], end];
      }
      return { leaves, joins };
    },
    hexOf: (id) => hexOf(utf8.encode(names[id])),
    about(ids) {
      /** @type {Record<number, (number | null)[]>} */
      const origins = {};
      for (const id of ids) {
        const rank = id - alphabet.length;
        if (rank < 0) continue;
        origins[id] = [rank, left[rank], right[rank], count[rank]];
        ids.add(left[rank]).add(right[rank]); // The loop reaches these too.
      }
      return Object.keys(origins).length ? { nested: false, origins } : { nested: false };
    },
  };
}

/**
 * The likeliest path wins, and each round of pruning has its own.
 * @param {EncoderJson} json
 * @returns {Algorithm}
 */
function unigram({ names, scores, grain }) {
  const piecesAt = pieceFinder(names.map((name, id) => (id === UNKNOWN ? "" : name)));
  const unknownAt = pieceFinder([names[UNKNOWN]]);
  return {
    trace(chunk) {
      const letters = [...chunk];
      const lattice = letters.map((_, at) => {
        const pieces = [...piecesAt(letters, at), ...unknownAt(letters, at)];
        return pieces[0]?.[1] === at + 1 ? pieces : [[UNKNOWN, at + 1], ...pieces];
      });
      const leaves = leavesOf(letters, (_, at) => lattice[at][0][0]);
      const latest = lattice.map((pieces) => pieces[0]);
      /** @type {Join[]} */
      const joins = [];
      scores.forEach((round, position) => {
        for (const [id, first, stop] of likeliestPath(lattice, round)) {
          if (latest[first][0] === id && latest[first][1] === stop) continue;
          latest[first] = [id, stop];
          joins.push([position - 1, id, first, stop, null]);
        }
      });
      return { leaves, joins };
    },
    hexOf: (id) => hexOf(utf8.encode(names[id])),
    about(ids) {
      /** @type {Record<number, number[]>} */
      const log_probabilities = {};
      for (const id of ids) {
        if (id === UNKNOWN) continue;
        const rounds = scores.filter((round) => id < round.length);
        log_probabilities[id] = rounds.map((round) => Math.round(round[id] * grain * 1e4) / 1e4);
      }
      return { nested: false, log_probabilities };
    },
  };
}

/**
 * One leaf for each letter.
 * @param {string[]} letters
 * @param {(letter: string, at: number) => number} idOf
 * @returns {Leaf[]}
 */
function leavesOf(letters, idOf) {
  let end = 0;
  return letters.map((letter, at) => {
    const start = end;
    end += sizeOf(letter);
    return [idOf(letter, at), start, end];
  });
}

/**
 * BPE: join the pair of lowest rank, leftmost first, until none is left.
 * @param {Merges} merges
 * @param {Map<number, string>} hex It gains the spelling of each token that is made.
 * @returns {(leaves: Leaf[]) => Join[]}
 */
function replayer({ left, right, offset, count }, hex) {
  /** @type {Map<number, number>[]} By left id, then by right id. */
  const ranks = [];
  for (let rank = left.length - 1; rank >= 0; rank--) {
    ranks[left[rank]] ??= new Map();
    ranks[left[rank]].set(right[rank], rank);
  }
  return (leaves) => {
    const size = leaves.length;
    const ids = leaves.map(([id]) => id);
    const [before, after] = [ids.map((_, at) => at - 1), ids.map((_, at) => at + 1)];
    // Each node holds the lesser of its two children, so the next pair is always at the root.
    const tree = new Array(2 * size).fill(Infinity);
    /** @param {number} at */
    const update = (at) => {
      tree[size + at] = (ranks[ids[at]]?.get(ids[after[at]]) ?? Infinity) * size + at;
      for (let node = (size + at) >> 1; node; node >>= 1) {
        tree[node] = Math.min(tree[2 * node], tree[2 * node + 1]);
      }
    };
    for (let at = 0; at < size; at++) update(at);
    /** @type {Join[]} */
    const joins = [];
    for (let reached = 0; tree[1] < Infinity; ) {
      const [rank, at] = [Math.floor(tree[1] / size), tree[1] % size];
      const [id, gone] = [rank + offset[rank], after[at]];
      if (!hex.has(id)) hex.set(id, `${hex.get(ids[at])}${hex.get(ids[gone])}`);
      [ids[at], ids[gone], after[at], before[after[gone]]] = [id, -1, after[gone], at];
      update(gone);
      update(at);
      if (at) update(before[at]);
      // An imported merge may rank before one that makes its part, and must wait for it.
      reached = Math.max(reached, rank);
      joins.push([reached, id, at, after[at], count[reached]]);
    }
    return joins;
  };
}

/**
 * Finds the tokens that fit at a place, shortest first, as `[id, stop]`.
 * @param {string[]} names By id. Of two that are spelled alike, the first is found.
 */
function pieceFinder(names) {
  /** @type {Map<string, number | null>} The start of a longer name is null. */
  const ids = new Map();
  names.forEach((name, id) => {
    if (name) ids.set(name, ids.get(name) ?? id);
    for (let size = name.length - 1; size > 0 && !ids.has(name.slice(0, size)); size--) {
      ids.set(name.slice(0, size), null);
    }
  });
  return (/** @type {string[]} */ letters, /** @type {number} */ first, piece = "") => {
    const pieces = [];
    for (let stop = first + 1; stop <= letters.length; stop++) {
      piece += letters[stop - 1];
      const id = ids.get(piece);
      if (id === undefined) break;
      if (id !== null) pieces.push([id, stop]);
    }
    return pieces;
  };
}

/**
 * Viterbi, as `[id, first, stop]`. A run of unknown tokens becomes one.
 * @param {number[][][]} lattice For each letter, the pieces that start there.
 * @param {number[]} scores By id. They end before the pieces that have been pruned.
 */
function likeliestPath(lattice, scores) {
  const best = [0, ...lattice.map(() => -Infinity)];
  const arrivals = new Array(best.length);
  lattice.forEach((pieces, first) => {
    for (const [id, stop] of pieces) {
      if (id >= scores.length || best[first] + scores[id] <= best[stop]) continue;
      best[stop] = best[first] + scores[id];
      arrivals[stop] = [id, first, stop];
    }
  });
  const path = [];
  for (let at = lattice.length; at > 0; at = arrivals[at][1]) {
    const following = path.at(-1);
    if (arrivals[at][0] === UNKNOWN && following?.[0] === UNKNOWN) following[1] = arrivals[at][1];
    else path.push([...arrivals[at]]);
  }
  return path.reverse();
}
