<!-- @component The text with its verbs marked. Pointing at one shows its arguments. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import Keep from "../components/Keep.svelte";
  import { brief, spanOf } from "../components/words";
  import { Choice } from "./choice.svelte";
  import Pane from "./Pane.svelte";
  import type { Reading } from "./reading.svelte";
  import { colourOfRole, nameOfRole } from "./roles";

  const SHORTEST_WRAPPED = 55;
  let { reading }: { reading: Reading } = $props();
  const choice = new Choice();

  const isPlace = ({ sentence, start, end }: Types["MarkedSentence"]): boolean =>
    reading.holds({ text: { start, end }, sentences: { start: sentence, end: sentence + 1 } });
  const sentencesOf = (part?: Types["Part"]): Types["MarkedSentence"][] => part?.paragraphs.flat() ?? [];
  /** Where a sentence ends, without the space after it. */
  const endOf = ({ runs }: Types["MarkedSentence"]): number => spanOf(withoutGap(runs).at(-1) ?? runs[0]).end;
  /** What Keep is for: the reader's choice, or else the sentence that the address names. */
  const kept = $derived.by(() => {
    const place = [...reading.parts.values()].flatMap(sentencesOf).find(isPlace);
    return choice.span ?? (place && { start: place.start, end: endOf(place) });
  });
  $effect(() => {
    void reading.place;
    choice.span = undefined;
  });

  /** The page or the time at which a sentence starts, if the one before it in its part has another. */
  function locator(part: Types["Part"], own: Types["MarkedSentence"]): string | undefined {
    const words = (it?: Types["MarkedSentence"]) => (it?.page ? `p. ${it.page}` : (it?.timecode ?? undefined));
    if (!words(own)) return;
    const before = sentencesOf(part).find(({ sentence }) => sentence === own.sentence - 1);
    return words(before) === words(own) ? undefined : words(own);
  }

  function estimate({ text, sentences }: Types["Extent"], width: number): number {
    return 30 * ((text.end - text.start) / ((Math.min(width, 704) - 48) / 8.2) + (sentences.end - sentences.start) / 3);
  }

  /** Whether a paragraph is a list or a verse, whose lines are too short to have been wrapped. */
  function isInLines(sentences: Types["MarkedSentence"][]): boolean {
    const text = sentences.flatMap(({ runs }) => runs.map((run) => run.text)).join("");
    return text.split("\n").every((line) => line.length < SHORTEST_WRAPPED);
  }

  const withoutGap = (runs: Types["Run"][]): Types["Run"][] => (runs.at(-1)?.text.trim() ? runs : runs.slice(0, -1));

  /** The shortest argument of the event in hand that a run lies in. */
  function argumentOf({ start }: Types["Run"]): Types["LineArgument"] | undefined {
    const around = reading.line?.arguments.filter((argument) => argument.start <= start && start < argument.end);
    return around?.sort((a, b) => a.end - a.start - (b.end - b.start))[0];
  }
</script>

{#if reading.overview.words === 0}<p class="empty muted">This document has no text.</p>{/if}
<Pane {reading} side="text" label="Text" {estimate} attachment={choice.attach}>
  {#snippet children(part)}
    {const { paragraphs, lines } = $derived(part)}
    {#each paragraphs as sentences, at (at)}
      <p class={["prose", { lines: isInLines(sentences) }]}>
        {#each sentences as own (own.sentence)}
          {const { sentence, start, runs } = $derived(own)}
          <span
            class={{ place: isPlace(own), chosen: choice.has(start) }}
            data-start={start}
            data-end={endOf(own)}
            data-locator={locator(part, own)}
          >
            {#each sentence === sentences.at(-1)?.sentence ? withoutGap(runs) : runs as run (run.start)}
              {const argument = $derived(argumentOf(run))}
              {const line = $derived(
                run.event === undefined ? undefined : lines.find(({ event }) => event === run.event),
              )}
              {const marks = $derived({
                argument,
                quoted: run.is_quoted,
                doubted: run.unsure,
                actor: run.entity === reading.actor && run.entity !== undefined,
              })}
              {#if line}
                {const point = () => (reading.line = line)}
                <span
                  class={["verb", marks, { current: reading.line?.event === line.event }]}
                  style:--role={argument && colourOfRole(argument.role)}
                  role="button"
                  tabindex="-1"
                  aria-describedby="arguments"
                  data-event={line.event}
                  onpointerenter={point}
                  onfocus={point}
                >
                  {run.text}
                </span>
              {:else}
                <span
                  class={marks}
                  style:--role={argument && colourOfRole(argument.role)}
                  data-speaker={run.speaker && brief(run.speaker)}
                >
                  {run.text}
                </span>
              {/if}
            {/each}
          </span>
        {/each}
      </p>
    {/each}
  {/snippet}
</Pane>
<footer>
  <p id="arguments" class="small" role="status">
    {#if reading.line}
      <strong>
        {reading.line.words
          .filter(({ kind }) => kind === "verb" || kind === "denial")
          .map(({ text }) => text)
          .join(" ")}
      </strong>
      {#each reading.line.arguments as { role, name, unsure }, at (at)}
        <span class="argument" style:--role={colourOfRole(role)}>
          <i>{nameOfRole(role)}</i>
          {brief(name)}{unsure ? " (unsure)" : ""}
        </span>
      {/each}
    {:else}
      <span class="muted">
        <span class="mouse"> Point at a verb or use ← and → to see who did what. Click to keep a sentence. </span>
        <span class="touch">Tap a verb to see who did what, or a sentence to keep it.</span>
      </span>
    {/if}
  </p>
  {#if kept}<Keep key={reading.key} {...kept} />{/if}
</footer>

<style>
  .prose {
    margin: 0 0 0.9em;
    font-size: 1.14rem;
    line-height: 1.7;
  }
  .lines {
    white-space: pre-line;
  }
  .verb {
    border-radius: 0.15em;
    color: var(--thread-0);
    text-decoration: underline color-mix(in srgb, currentColor 35%, transparent) 1.5px;
    text-underline-offset: 0.2em;
    cursor: default;
    outline-offset: 1px;
  }
  .quoted {
    font-style: italic;
  }
  .chosen {
    background: var(--sunken);
  }
  .place {
    background: var(--highlight);
    box-shadow: 0 0 0 2px var(--highlight);
  }
  .actor {
    border-radius: 0.15em;
    background: var(--accent-wash);
    box-shadow: 0 2px var(--accent);
  }
  .actor.doubted {
    outline: 1.5px dashed var(--accent);
    background: none;
    box-shadow: none;
  }
  .argument {
    border-radius: 0;
    background: color-mix(in srgb, var(--role) 15%, var(--surface));
    box-shadow: 0 2px var(--role);
  }
  .verb.current {
    background: var(--thread-0);
    box-shadow: 0 0 0 2px var(--thread-0);
    color: var(--surface);
  }
  [data-locator]::before,
  [data-speaker]::before {
    display: inline-block;
    margin-right: 0.35em;
    padding: 0.05em 0.5em;
    border-radius: 1em;
    background: var(--sunken);
    color: var(--muted);
    content: attr(data-speaker);
    font: 0.72rem var(--sans);
    vertical-align: 0.15em;
  }
  [data-locator]::before {
    border: 1px solid var(--strong-line);
    border-radius: 0.2em;
    background: none;
    content: attr(data-locator);
  }
  footer {
    display: flex;
    flex: none;
    align-items: center;
    padding-right: 1rem;
    border-top: 1px solid var(--line);
  }
  #arguments {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-content: safe center;
    gap: 0.25rem 0.6rem;
    height: 3.3rem;
    margin: 0;
    padding: 0.1rem 1rem;
    overflow: hidden;
  }
  #arguments strong {
    color: var(--thread-0);
  }
  #arguments .argument {
    padding: 0 0.35rem;
  }
  i {
    color: var(--muted);
    font-style: normal;
  }
  .touch {
    display: none;
  }
  @media (pointer: coarse) {
    .mouse {
      display: none;
    }
    .touch {
      display: inline;
    }
  }
  @media (max-width: 45rem) {
    .prose {
      font-size: 1.03rem;
      line-height: 1.6;
    }
  }
</style>
