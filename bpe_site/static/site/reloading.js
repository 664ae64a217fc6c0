// What a page that has no form and no address for it keeps through a reload, in this tab alone.

/** What `keepThroughReload` was given, after a reload or Back. A link opens the page afresh. */
export function keptFromBefore() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  try {
    const isReturn = arrival?.type === "reload" || arrival?.type === "back_forward";
    return isReturn ? JSON.parse(sessionStorage.getItem(location.pathname) ?? "null") : null;
  } catch {
    return null; // the browser's settings forbid storage
  }
}

/** @param {() => unknown} read Gives the page's state, as JSON can hold it. */
export function keepThroughReload(read) {
  const keep = () => {
    try {
      sessionStorage.setItem(location.pathname, JSON.stringify(read()));
    } catch {
      // Storage is forbidden or full, and the page works without it.
    }
  };
  addEventListener("pagehide", keep);
  // A phone may discard a hidden tab without another event.
  document.addEventListener("visibilitychange", keep);
}
