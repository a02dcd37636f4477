import type { Attachment } from "svelte/attachments";
import { ARROWS, isShortcut } from "../components/keys";

/**
 * Lets ← and → move among an element's items, which have `tabindex="-1"`, starting from the first on the screen.
 * The Tab key then passes a novel's verbs in one step.
 */
export const roving: Attachment<HTMLElement> = (element) => {
  const move = (event: KeyboardEvent): void => {
    const step = ARROWS[event.key]?.[0];
    if (!step || isShortcut(event) || event.shiftKey) return;
    event.preventDefault();
    const items = [...element.querySelectorAll<HTMLElement>('[tabindex="-1"]')];
    const { top, bottom } = element.getBoundingClientRect();
    const isSeen = (item: Element, box = item.getBoundingClientRect()): boolean => box.bottom > top && box.top < bottom;
    const at = items.findIndex((item) => item === document.activeElement && isSeen(item));
    (at < 0 ? items.find((item) => isSeen(item)) : items[at + step])?.focus();
  };
  element.addEventListener("keydown", move);
  return () => element.removeEventListener("keydown", move);
};
