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
  history[replace ? "replaceState" : "pushState"](null, "", to);
  href = location.href;
}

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
