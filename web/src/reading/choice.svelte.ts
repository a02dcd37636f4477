import type { Attachment } from "svelte/attachments";

type Span = { start: number; end: number };

/**
 * The sentences of the text that a reader has chosen: by selecting words, by a click, or by moving to a verb.
 * Each sentence's element has its offsets as `data-start` and `data-end`.
 */
export class Choice {
  span = $state.raw<Span>();

  readonly attach: Attachment<HTMLElement> = (text) => {
    const take = (sentences: HTMLElement[]): void => {
      const [first, last] = [sentences[0], sentences.at(-1)];
      if (last) this.span = { start: Number(first.dataset.start), end: Number(last.dataset.end) };
    };
    const all = (): HTMLElement[] => [...text.querySelectorAll<HTMLElement>("[data-start]")];
    const isSelecting = (): boolean => getSelection()?.isCollapsed === false;
    const select = (): void => {
      const range = isSelecting() && getSelection()!.getRangeAt(0);
      if (range) take(all().filter((sentence) => range.intersectsNode(sentence)));
    };
    const point = ({ target }: Event): void => {
      if (!isSelecting()) take(all().filter((sentence) => sentence.contains(target as Node)));
    };
    const listening = new AbortController();
    document.addEventListener("selectionchange", select, listening);
    for (const type of ["click", "focusin"]) text.addEventListener(type, point, listening);
    return () => listening.abort();
  };

  has(start: number): boolean {
    return this.span !== undefined && this.span.start <= start && start < this.span.end;
  }
}
