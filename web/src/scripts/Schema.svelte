<!-- @component One schema: its diagram, who fills its roles, and passages that tell it. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Marked from "../components/Marked.svelte";
  import { counted, shortened, spaced, thread } from "../components/words";
  import { address, link } from "../state/router.svelte";
  import Diagram from "./Diagram.svelte";

  let { id }: { id: string } = $props();
  const whose = $derived({ collection: address.get("collection"), general: address.get("general") });
  const query = $derived({ ...whose, general: whose.general === "true", number: Number(id) });
  const found = new Loading((signal) => answer(api.GET("/api/scripts/schema", { params: { query }, signal })));
</script>

<svelte:head><title>{spaced(found.value?.diagram.schema.seed ?? "Schema")} · Taleweft</title></svelte:head>

<div class="page stack">
  <a href={link("/scripts", whose)}>← All scripts</a>
  <Loaded from={found}>
    {#snippet children({ diagram, sources })}
      {const { seed, documents, roles, examples } = $derived(diagram.schema)}
      <div class="row">
        <div class="grow">
          <h1>{spaced(seed)}</h1>
          <span class="muted">Told in {counted(documents, "document")}</span>
        </div>
        <a class="button" href={link("/api/scripts/schema.svg", { ...whose, number: id })}>Save as a picture</a>
      </div>
      <div class="columns">
        <div class="stack">
          <div class="card diagram"><Diagram {diagram} /></div>
          <h2>Roles</h2>
          <dl>
            {#each roles as { name, fillers }, role (role)}
              <dt style:color={thread(role)}>{name}</dt>
              <dd class="muted">
                {fillers.map((it) => (it === it.toUpperCase() ? `any ${it.toLowerCase()}` : spaced(it))).join(", ")}
              </dd>
            {/each}
          </dl>
        </div>
        <section class="stack" aria-label="Passages">
          <h2>Passages</h2>
          {#each examples as { document, title, steps, passages }, at (at)}
            {const source = $derived(sources[at])}
            <article class="card">
              <h3>
                {#if source}<a href={link(`/documents/${source.key}`, { at: passages[0]?.start, tab: "scripts" })}>
                    {shortened(source.title)}
                  </a>
                {:else}{shortened(title ?? document)}{/if}
              </h3>
              {#each passages as { text, start } (start)}<p class="prose">
                  <Marked {text} {start} marks={steps} />
                </p>{/each}
            </article>
          {:else}
            <p class="muted">
              {query.general ? "The built-in schemas come without their texts." : "No one document tells enough of it."}
            </p>
          {/each}
        </section>
      </div>
    {/snippet}
  </Loaded>
</div>

<style>
  h1,
  h2,
  dl,
  dd {
    margin: 0;
  }
  h1::first-letter {
    text-transform: uppercase;
  }
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: 1.5rem 2rem;
    margin-top: 0.75rem;
  }
  .diagram {
    margin-bottom: 0.75rem;
    font-size: clamp(0.95rem, 1.6vw, 1.15rem);
    line-height: 1.9;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.4rem 1rem;
  }
  dt {
    font-weight: 600;
  }
  .prose {
    margin: 0.4rem 0 0;
    font-size: 1rem;
    line-height: 1.5;
  }
</style>
