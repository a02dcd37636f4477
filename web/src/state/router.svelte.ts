/** The address is the state: every view has its own, and links are plain links. */

let href = $state(location.href);
const url = $derived(new URL(href));

export const address = {
  get path(): string {
    return url.pathname;
  },

  /** One value of the query, or "". */
  get(name: string): string {
    return url.searchParams.get(name) ?? "";
  },

  /** How many items a list shows: `first`, until the user has asked for more. */
  top(first: number, name = "top"): number {
    return Math.max(first, Math.floor(Number(address.get(name))) || 0);
  },

  /** Whether it has a link's path, and all the values of its query. */
  isAt(to: string): boolean {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is only read
    const { pathname, searchParams } = new URL(to, url);
    return pathname === url.pathname && [...searchParams].every(([name, value]) => address.get(name) === value);
  },

  /** Changes what a list holds, which then starts again from its first items. */
  narrow(values: Record<string, string | number | undefined>): void {
    address.set({ top: "", skip: "", ...values });
  },

  /** The same as a link, which Back then takes back. */
  narrowed(values: Record<string, string | number | undefined>): string {
    return link(url.pathname, { ...Object.fromEntries(url.searchParams), top: "", skip: "", ...values });
  },

  /** Changes values of the query in place. An empty one is removed. */
  set(values: Record<string, string | number | undefined>): void {
    go(link(location.pathname, { ...Object.fromEntries(url.searchParams), ...values }), { replace: true });
  },
};

/** A path with a query, less its empty values. */
export function link(path: string, values: Record<string, string | number | undefined> = {}): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  const query = given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&");
  return query ? `${path}?${query}` : path;
}

export function go(to: string, { replace = false } = {}): void {
  if (replace) history.replaceState(history.state, "", to);
  else {
    history.replaceState({ ...history.state, scrollY }, "");
    history.pushState(null, "", to);
  }
  href = location.href;
}

/**
 * Scrolls to the top of a new page, or to where one was left, as soon as it has loaded that far.
 * Gives the way to stop waiting for that.
 */
export function restoreScroll(): () => void {
  const top: number = history.state?.scrollY ?? 0;
  const waiting = new AbortController();
  const sizes = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) waiting.abort();
  });
  waiting.signal.onabort = () => sizes.disconnect();
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(type, () => waiting.abort(), { signal: waiting.signal, passive: true });
  }
  scrollTo(0, top);
  if (top > 0) sizes.observe(document.body);
  else waiting.abort();
  return () => waiting.abort();
}

// For a reload, and for Forward.
addEventListener("scrollend", () => history.replaceState({ ...history.state, scrollY }, ""));

addEventListener("popstate", () => (href = location.href));

addEventListener("click", (event) => {
  const anchor = event.target instanceof Element ? event.target.closest("a") : null;
  const to = anchor?.getAttribute("href");
  const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (isPlain && to && /^\/(?!\/|api\/)/.test(to) && !anchor?.hasAttribute("target")) {
    event.preventDefault();
    go(to);
  }
});
