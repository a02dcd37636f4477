<!-- @component The arrows between steps on the canvas. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { CARD, type Step } from "../stories/steps";

  type Position = Types["Position"];
  interface Props {
    steps: Step[];
    selected?: string;
    /** The arrow that is being drawn. */
    loose?: [Position, Position];
  }
  let { steps, selected, loose }: Props = $props();

  const { width, height } = CARD;
  const positions = $derived(new Map(steps.map(({ id, position }) => [id, position])));

  /** Leaves and enters by the sides that face each other, and bows out where it would run behind other steps. */
  function curve(from: Position, to: Position): string {
    const [across, down] = [to.x - from.x, to.y - from.y];
    const isAcross = Math.abs(across) > width + 10;
    const isBetween = ({ position: { x, y } }: Step): boolean =>
      Math.abs(x - from.x) < width / 2 && y > from.y && y < to.y;
    if (!isAcross && down > height && !steps.some(isBetween)) {
      const [x, y, half] = [from.x + width / 2, from.y + height, (down - height) / 2];
      return `M${x} ${y}c0 ${half} ${across} ${half} ${across} ${2 * half - 2}`;
    }
    const [x, y] = [from.x + (across > width + 10 ? width : 0), from.y + height * (across < 0 ? 0.85 : 0.5)];
    const [endX, endY] = [
      to.x + (isAcross && across < 0 ? width + 2 : -2),
      to.y + height * (down === 0 && across > 0 ? 0.5 : 0.2),
    ];
    const bend = isAcross ? (endX - x) * 0.6 : -36;
    return `M${x} ${y}C${x + bend} ${y} ${isAcross ? endX - bend : endX + bend} ${endY} ${endX} ${endY}`;
  }
</script>

<svg aria-hidden="true">
  <marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
    <path d="M0 0 8 4 0 8z" fill="context-stroke" />
  </marker>
  {#each steps as step (step.id)}
    {#each step.branches as { to, kind }, at (at)}
      <path
        class={["edge", { side: kind !== "next", selected: step.id === selected }]}
        d={curve(step.position, positions.get(to) ?? step.position)}
      />
    {/each}
  {/each}
  {#if loose}<path class="edge selected" d="M{loose[0].x} {loose[0].y}L{loose[1].x} {loose[1].y}" />{/if}
</svg>

<style>
  svg {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: visible;
    pointer-events: none;
  }
  .edge {
    fill: none;
    marker-end: url(#head);
    stroke: var(--strong-line);
    stroke-width: 1.7;
  }
  .side {
    stroke-dasharray: 5 4;
  }
  .selected {
    stroke: var(--accent);
  }
</style>
