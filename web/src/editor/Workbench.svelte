<!-- @component Sources, canvas and step side by side, or on a narrow screen one at a time. -->
<script lang="ts">
  import { MediaQuery } from "svelte/reactivity";
  import { address } from "../state/router.svelte";
  import { startOf, stepOf } from "../stories/steps";
  import Canvas from "./Canvas.svelte";
  import type { Draft } from "./draft.svelte";
  import Sources from "./Sources.svelte";
  import StepPane from "./StepPane.svelte";
  import Toolbar from "./Toolbar.svelte";

  let { draft }: { draft: Draft } = $props();

  const PANES = { sources: "Sources", canvas: "Canvas", step: "Step" };
  const isWide = new MediaQuery("min-width: 68rem");
  const pane = $derived(address.get("pane") in PANES ? address.get("pane") : "canvas");
  const isHidden = (name: string): boolean => !isWide.current && pane !== name;

  /** A step that is undone or removed hands over to the end of the storyline. */
  const step = $derived(
    stepOf(draft.story, address.get("step")) ?? (address.get("step") ? draft.story.steps.at(-1) : startOf(draft.story)),
  );
  const select = (id: string | undefined): void => address.set({ step: id });

  function onkeydown(event: KeyboardEvent): void {
    const isOwnField = event.target instanceof Element && event.target.closest("dialog, [type=search]");
    if (!(event.ctrlKey || event.metaKey) || isOwnField || draft.conflict) return;
    const key = event.key.toLowerCase();
    if (key === "y" || (key === "z" && event.shiftKey)) draft.redo();
    else if (key === "z") draft.undo();
    else if (key === "s") void draft.save();
    else return;
    event.preventDefault();
  }
</script>

<svelte:head><title>{draft.story.title} · Taleweft</title></svelte:head>
<svelte:window {onkeydown} onfocus={() => draft.refresh()} />

<div class={["workbench", { wide: isWide.current }]} inert={draft.conflict !== undefined}>
  <Toolbar {draft} {step} />
  {#if !isWide.current}
    <div class="panes" role="group" aria-label="Pane">
      {#each Object.entries(PANES) as [name, words] (name)}
        <button class="quiet" aria-pressed={pane === name} onclick={() => address.set({ pane: name })}>{words}</button>
      {/each}
    </div>
  {/if}
  <section class="side" aria-label="Sources" hidden={isHidden("sources")}>
    <Sources {draft} {step} {select} isShown={!isHidden("sources")} />
  </section>
  {#if !isHidden("canvas")}<Canvas {draft} {step} {select} />{/if}
  {#if !isHidden("step")}
    {#key step?.id}
      <section class="side" aria-label="Step">
        {#if step}<StepPane {draft} {step} {select} />
        {:else}<p class="muted empty">A step’s words, picture, date and place appear here.</p>{/if}
      </section>
    {/key}
  {/if}
</div>

<style>
  .workbench {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) / minmax(0, 1fr);
    height: calc(100dvh - var(--header));
  }
  .wide {
    grid-template: auto minmax(0, 1fr) / minmax(19rem, 25%) minmax(0, 1fr) minmax(22rem, 28%);
  }
  .side {
    position: relative;
    padding: 1rem;
    overflow-y: auto;
    background: var(--surface);
  }
  .wide .side {
    box-shadow: 0 0 0 1px var(--line);
  }
  .panes {
    display: flex;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .panes button {
    flex: 1;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--muted);
    outline-offset: -2px;
  }
  .panes [aria-pressed="true"] {
    box-shadow: inset 0 -3px var(--accent);
    color: var(--ink);
  }
</style>
