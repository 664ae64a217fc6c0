// Work that must not get in the way of typing.

const SLICE_MS = 25;

/**
 * Returns a function for long work to await often. Now and then it lets the page paint and take
 * keys. Once `signal` is aborted, it throws instead of going on.
 * @param {AbortSignal} signal
 */
export function givingWay(signal) {
  let began = performance.now();
  return async () => {
    if (performance.now() - began < SLICE_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    began = performance.now();
  };
}

/**
 * Runs `action` once the calls have stopped for so long.
 * @param {() => unknown} action
 * @param {number} milliseconds
 */
export function afterPause(action, milliseconds) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
