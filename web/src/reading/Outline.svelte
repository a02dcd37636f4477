<!-- @component The events in the text's order, with those on the screen in bold. -->
<script lang="ts">
  import EventLine from "./EventLine.svelte";
  import NotationMenu from "./NotationMenu.svelte";
  import Pane from "./Pane.svelte";
  import type { Reading } from "./reading.svelte";

  const LINE_PIXELS = 27.2;
  let { reading }: { reading: Reading } = $props();
</script>

<div class="tools">
  <NotationMenu {reading} />
  <label class="row">
    <input type="checkbox" role="switch" bind:checked={() => reading.panes.isLinked, (on) => reading.panes.link(on)} />
    Scroll together
  </label>
</div>
{#if !reading.overview.parts.at(-1)?.events.end}<p class="nothing">This text tells no events.</p>{/if}
<Pane {reading} side="outline" label="Outline" estimate={({ events }) => LINE_PIXELS * (events.end - events.start)}>
  {#snippet children({ lines })}
    {#each lines as line, at (line.event)}
      <EventLine
        {reading}
        {line}
        hasDate={!line.date_inferred && (line.date !== lines[at - 1]?.date || lines[at - 1]?.date_inferred)}
      />
    {/each}
  {/snippet}
</Pane>
