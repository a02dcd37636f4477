/** Which of the app's tabs are open. A tab gets a new name whenever it loads. */

/** How long the others have to answer a roll call. */
const ROLL_MILLISECONDS = 400;

export const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");
/** This tab's name before it was loaded again, or that of the tab which it is a copy of. */
export const FORMER_TAB = sessionStorage.getItem("tab");
sessionStorage.setItem("tab", TAB);

// The browser frees a lock however its tab ends. It has none at a plain http address, where the tabs call the roll.
const roll = isSecureContext ? undefined : new BroadcastChannel("tabs");
if (roll) roll.onmessage = ({ data }) => data || roll.postMessage(TAB);
else void navigator.locks.request(TAB, () => new Promise(() => {}));

export async function openTabs(): Promise<Set<string | undefined>> {
  if (!roll) return new Set([TAB, ...((await navigator.locks.query()).held ?? []).map(({ name }) => name)]);
  const present = new Set([TAB]);
  roll.addEventListener("message", ({ data }) => present.add(data), { signal: AbortSignal.timeout(ROLL_MILLISECONDS) });
  roll.postMessage("");
  await new Promise((resolve) => setTimeout(resolve, ROLL_MILLISECONDS));
  return present;
}
