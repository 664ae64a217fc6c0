// Runs in a notebook's own page, as a widget that shows nothing. It carries requests for traces
// from a frame of lanes to the kernel. The widget's library loads it alone, so it imports nothing.

/**
 * @typedef {object} Model
 * @property {(name: "channel") => string} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: (reply: {turn: number, results: object[]}) => void) => void} on
 */

export default {
  /** @param {{model: Model}} context */
  initialize({ model }) {
    /** @type {Map<number, (results: object[]) => void>} */
    const waiting = new Map();
    model.on("msg:custom", ({ turn, results }) => {
      waiting.get(turn)?.(results);
      waiting.delete(turn);
    });
    /** @param {object} request */
    const ask = (request) =>
      new Promise((resolve) => {
        const turn = Math.random(); // Every tab that shows this notebook hears every reply.
        waiting.set(turn, resolve);
        model.send({ ...request, turn });
      });
    const channel = model.get("channel");
    Reflect.set(window, channel, ask);
    return () => Reflect.deleteProperty(window, channel);
  },
};
