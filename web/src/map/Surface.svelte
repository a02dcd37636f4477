<!-- @component The top layer of a map, which turns keys, fingers and the wheel into moves of its camera. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { ARROWS, isShortcut } from "../components/keys";
  import type { Camera, Frame } from "./geometry";

  interface Props {
    frame: Frame;
    move: (camera: Camera) => void;
    /** Gets the pixel of a click, or the middle one on Enter. */
    pin?: (x: number, y: number) => void;
    children: Snippet;
  }
  let { frame, move, pin, children }: Props = $props();

  const [KEY_PIXELS, CLICK_PIXELS] = [60, 5];
  let surface: HTMLElement;

  function onkeydown(event: KeyboardEvent): void {
    if (isShortcut(event)) return;
    const way = ARROWS[event.key];
    const levels = { "+": 1, "=": 1, "-": -1 }[event.key];
    const pixels = event.shiftKey ? KEY_PIXELS / 10 : KEY_PIXELS;
    if (way) move(frame.panned(way[0] * pixels, way[1] * pixels));
    else if (levels) move(frame.zoomed(levels));
    else if (event.key === "Enter" && pin && event.target === surface) pin(frame.size.width / 2, frame.size.height / 2);
    else return;
    event.preventDefault();
  }

  const fingers: Record<number, [number, number]> = {};
  let travelled = 0;
  function within(event: MouseEvent): [number, number] {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  function onpointerdown(event: PointerEvent): void {
    if (event.target !== surface || event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    travelled = Object.keys(fingers).length * CLICK_PIXELS;
    fingers[event.pointerId] = within(event);
  }

  function onpointermove(event: PointerEvent): void {
    const before = fingers[event.pointerId];
    if (!before) return;
    const other = Object.values(fingers).find((finger) => finger !== before);
    const now = (fingers[event.pointerId] = within(event));
    const apart = (a: number[], b: number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
    travelled += apart(now, before);
    if (other) move(frame.zoomed(Math.log2((apart(now, other) || 1) / (apart(before, other) || 1)), ...other));
    else move(frame.panned(before[0] - now[0], before[1] - now[1]));
  }

  function release(event: PointerEvent): void {
    if (event.type === "pointerup" && fingers[event.pointerId] && travelled < CLICK_PIXELS) pin?.(...within(event));
    delete fingers[event.pointerId];
  }

  /** The wheel scrolls the page past a map that the user has not chosen. */
  function onwheel(event: WheelEvent): void {
    if (!event.ctrlKey && !surface.contains(document.activeElement)) return;
    event.preventDefault();
    move(frame.zoomed(-event.deltaY / (event.ctrlKey ? 60 : 240), ...within(event)));
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class={["surface", { pinning: pin }]}
  role="application"
  aria-label="Map. Arrow keys move it, and plus and minus zoom.{pin ? ' Enter drops a pin in the middle.' : ''}"
  tabindex="0"
  bind:this={surface}
  {onkeydown}
  {onpointerdown}
  {onpointermove}
  onpointerup={release}
  onpointercancel={release}
  ondblclick={(event) => pin || move(frame.zoomed(1, ...within(event)))}
  {onwheel}
>
  {@render children()}
</div>

<style>
  .surface {
    position: absolute;
    inset: 0;
    border-radius: inherit;
    outline-offset: -2px;
    cursor: grab;
    touch-action: none;
    isolation: isolate;
  }
  .pinning {
    cursor: crosshair;
  }
  .pinning:focus-visible::after {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: center;
    font: 200 2rem/1 var(--sans);
    content: "+";
  }
</style>
