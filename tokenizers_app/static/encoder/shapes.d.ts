// What Python sends, and what the encoder's modules hand each other.

/** Its place is in UTF-8 bytes. */
export type Leaf = [id: number, start: number, end: number];
/** From this step on, leaves `first` to `stop` are one token. */
export type Join = [rank: number, id: number, first: number, stop: number, count: number | null];
export type ChunkTrace = { leaves: Leaf[]; joins: Join[] };

/** docs/comparing.md has every field. */
export type TraceJson = ChunkTrace & { hex: Record<number, string>; [field: string]: unknown };

export type Algorithm = {
  trace(chunk: string): ChunkTrace;
  hexOf(id: number): string;
  /** The trace's fields about these tokens. It adds to `ids` any others that they name. */
  about(ids: Set<number>): object;
};

/** Byte `n` of the chunk stands for bytes `starts[at + n]` to `ends[at + n]` of the given text. */
export type Chunk = { chunk: string; at: number; starts: number[]; ends: number[] };

export type Added = {
  text: string;
  id: number;
  hex: string;
  special: boolean;
  lstrip: boolean;
  rstrip: boolean;
};

export type Cutting = {
  added: Added[];
  normalize: string | null;
  lowercase: boolean;
  digits: string | null;
  split: string;
  newer?: string;
  combining?: string;
};

/** By rank. A merge makes the id `rank + offset`. */
export type Merges = {
  left: number[];
  right: number[];
  offset: number[];
  count: (number | null)[];
};

/** An algorithm gets only those of the last fields that it uses. */
export type EncoderJson = {
  kind: string;
  constants: { marks: { inside: string; end: string } };
  cutting: Cutting;
  merges: Merges;
  byte_ids: (number | null)[];
  whole_chunks: Record<string, number>;
  names: string[];
  end_of_word: string;
  /** By round, then by id, in multiples of `grain`. */
  scores: number[][];
  grain: number;
};
