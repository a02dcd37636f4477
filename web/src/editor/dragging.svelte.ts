/** Dragging on the canvas: a step, a new arrow, or the ground. */
import type { Types } from "../api/client";
import { CARD, type Step } from "../stories/steps";

type Position = Types["Position"];

const [GRID, CLICK_PIXELS] = [4, 5];

export class Dragging {
  /** The step in hand, and where it is now. */
  step = $state.raw<{ id: string; position: Position }>();
  /** The ends of the arrow in hand. */
  arrow = $state.raw<[Position, Position]>();
  /** Stays true through the click that ends a drag, which must not count as one. */
  hasMoved = false;

  moveStep(down: PointerEvent, { id, position }: Step, zoom: number, drop: (position: Position) => void): void {
    const snap = (from: number, by: number): number => GRID * Math.round((from + by / zoom) / GRID);
    this.#follow(
      down,
      (x, y) => (this.step = { id, position: { x: snap(position.x, x), y: snap(position.y, y) } }),
      () => drop(this.step?.position ?? position),
    );
  }

  /** `drop` gets the id of the step that the arrow ends on. */
  drawArrow(down: PointerEvent, { position }: Step, zoom: number, drop: (to?: string) => void): void {
    const from = { x: position.x + CARD.width / 2, y: position.y + CARD.height };
    this.#follow(
      down,
      (x, y) => (this.arrow = [from, { x: from.x + x / zoom, y: from.y + y / zoom }]),
      ({ clientX, clientY }) =>
        drop(document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-step]")?.dataset.step),
    );
  }

  /** A finger scrolls by itself. */
  scroll(down: PointerEvent, scroller: HTMLElement): void {
    const { scrollLeft, scrollTop } = scroller;
    const isGround = down.pointerType === "mouse" && !(down.target as Element).closest("button");
    if (isGround) this.#follow(down, (x, y) => scroller.scrollTo(scrollLeft - x, scrollTop - y));
  }

  /** Follows a pointer until it is lifted, with how far it has come. A click is no drag. */
  #follow(down: PointerEvent, move: (x: number, y: number) => void, drop?: (up: PointerEvent) => void): void {
    if (down.button !== 0) return;
    const stop = new AbortController();
    const on = (type: `pointer${"move" | "up" | "cancel"}`, listener: (event: PointerEvent) => void): void =>
      addEventListener(type, listener, { signal: stop.signal });
    const end = (event: PointerEvent): void => {
      if (this.hasMoved && event.type === "pointerup") drop?.(event);
      this.step = this.arrow = undefined;
      stop.abort();
      setTimeout(() => (this.hasMoved = false));
    };
    on("pointermove", ({ clientX, clientY }) => {
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      this.hasMoved ||= Math.hypot(x, y) > CLICK_PIXELS;
      if (this.hasMoved) move(x, y);
    });
    on("pointerup", end);
    on("pointercancel", end);
  }
}
