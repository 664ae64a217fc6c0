import { get, post } from "../site/api.js";

/**
 * Where a comparison gets what it cannot work out alone.
 * @typedef {object} Source
 * @property {(id: string) => Promise<any>} encoder A whole tokenizer, or null if it stays there.
 * @property {(request: any) => Promise<any[]>} traces As `compare/traces/` does.
 */

/** @type {Source} */
export const siteSource = {
  encoder: (id) => get(`/api/v1/tokenizers/${encodeURIComponent(id)}/encoder/`),
  traces: async (request) => (await post("/api/v1/compare/traces/", request)).results,
};
