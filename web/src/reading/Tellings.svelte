<!-- @component The learned schemas that the document tells: who plays their roles, and which steps it has. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import More from "../components/More.svelte";
  import { spaced } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import type { Reading } from "./reading.svelte";

  let { reading }: { reading: Reading } = $props();
  const top = $derived(address.top(20));
  const told = new Loading((signal) =>
    answer(api.GET("/api/document/tellings", { params: { query: { key: reading.key, top } }, signal })),
  );
</script>

<div class="scroller">
  <Loaded from={told}>
    {#snippet children(found)}
      {#if !found}
        <p class="nothing">
          <a href="/scripts">Learn scripts</a> from your documents, and see here which of them this text tells.
        </p>
      {:else}
        <ul class="plain stack" aria-label="Schemas">
          {#each found.tellings.items as { schema, seed, steps, missing, roles }, at (at)}
            <li class="card stack">
              <h2><a href={link(`/scripts/${schema}`, { collection: found.lesson.collection })}>{spaced(seed)}</a></h2>
              <div class="row small">
                {#each steps as step, at (at)}
                  {#if at > 0}<span class="muted" aria-hidden="true">→</span>{/if}
                  <button onclick={() => reading.goTo(step.start)}>{spaced(step.verb)}</button>
                {/each}
              </div>
              <div class="small">
                {#each roles as { role, name }, at (at)}<div><span class="muted">{role}:</span> {name}</div>{/each}
                {#if missing.length > 0}<div class="muted">Leaves out: {missing.map(spaced).join(", ")}</div>{/if}
              </div>
            </li>
          {:else}
            <li class="nothing">
              This text tells none of the <a href={link("/scripts", { collection: found.lesson.collection })}>
                learned schemas
              </a>.
            </li>
          {/each}
        </ul>
        <More of={found.tellings} />
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  ul {
    padding: 1rem;
  }
  h2 {
    margin: 0;
    font-size: 1.1rem;
  }
  h2::first-letter {
    text-transform: uppercase;
  }
  button {
    padding: 0.15rem 0.55rem;
    color: var(--thread-0);
  }
</style>
