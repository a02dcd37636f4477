<!-- @component The start of a story, and what usually comes next. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { pause } from "../api/pause";
  import { counted, spaced } from "../components/words";
  import { address } from "../state/router.svelte";

  const REST_MILLISECONDS = 300;
  const EXAMPLE = "Police arrested a man. They charged him with theft.";
  let { collection, general }: { collection: string; general: boolean } = $props();
  let text = $state(address.get("start"));
  /** Whom the user has chosen to follow, until the text changes. */
  const followed = $derived(address.get("follow") || undefined);
  const forecast = new Loading(async (signal) => {
    const isNew = text !== untrack(() => address.get("start"));
    const body = { collection, general, text, entity: followed && !isNew ? followed : undefined, top: 6 };
    await pause(REST_MILLISECONDS, signal);
    address.set({ start: body.text, follow: body.entity });
    return body.text.trim() ? answer(api.POST("/api/scripts/predict", { body, signal })) : null;
  });

  const verbOf = (slot: string): string => spaced(slot.split(":")[0]);
  function grounds({ evidence, documents }: Types["Prediction"]): string {
    const seen = evidence.find(({ slot }) => slot.includes(":"));
    return seen
      ? `seen ${counted(seen.count, "time")} ${seen.place} “${verbOf(seen.slot)}”`
      : `in ${counted(documents, "document")}`;
  }
</script>

<section class="card" aria-label="What comes next?">
  <div>
    <h2>What comes next?</h2>
    <label class="field">
      <span>The start of a story</span>
      <textarea class="prose" rows="4" maxlength="2000" placeholder={EXAMPLE} bind:value={text}></textarea>
    </label>
  </div>
  <div class="answers" aria-live="polite" aria-busy={forecast.isPending}>
    {#if forecast.error}
      <p class="muted">{forecast.error}.</p>
    {:else if forecast.value}
      {const { entity, entities, steps, unknown, guesses } = $derived(forecast.value)}
      {#if entities.length > 1}
        <div class="row small" role="group" aria-label="Whom to follow">
          {#each new Set(entities) as name (name)}
            <button aria-pressed={name === entity} onclick={() => address.set({ follow: name })}>{name}</button>
          {/each}
        </div>
      {/if}
      <p class="small muted">
        So far{entity ? ` for ${entity}` : ""}: {steps.map(verbOf).join(" → ")}.
        {#if unknown.length > 0}Not known to these scripts: {unknown.map(verbOf).join(", ")}.{/if}
      </p>
      <ol class="plain">
        {#each guesses as { text, prediction } (prediction.slot)}
          <li
            class="share"
            style:--share={prediction.probability / Math.max(...guesses.map((it) => it.prediction.probability))}
          >
            <span class="grow">
              <span class="step">{text}</span> <span class="small muted">{grounds(prediction)}</span>
            </span>
            <span class="small">
              {prediction.probability < 0.005 ? "<1" : Math.round(100 * prediction.probability)}%
            </span>
          </li>
        {/each}
      </ol>
      <p class="small muted order">First come the steps that this start makes likelier than they usually are.</p>
    {:else}
      <p class="muted">Type a sentence or two, and see what usually follows{general ? "" : " in these documents"}.</p>
      <button onclick={() => (text = EXAMPLE)}>Try the example</button>
    {/if}
  </div>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 1rem 2rem;
  }
  textarea {
    resize: vertical;
  }
  .answers {
    align-self: center;
  }
  .row button {
    padding-block: 0.15rem;
  }
  .row,
  p {
    margin: 0 0 0.5rem;
  }
  .order {
    margin: 0.5rem 0 0;
  }
  li {
    --colour: var(--thread-0);
    display: flex;
    align-items: baseline;
    gap: 0.75rem;
    padding: 0.25rem 0 0.3rem;
  }
  .grow > span {
    display: inline-block;
  }
  .step {
    margin-right: 0.25rem;
    font-weight: 500;
  }
  .step::first-letter {
    text-transform: uppercase;
  }
</style>
