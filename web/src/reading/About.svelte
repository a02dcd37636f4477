<!-- @component What belongs with a document's text: its photo, its mail or attachments, and pages that were not read. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import { shortened } from "../components/words";
  import { session } from "../state/session.svelte";
  import { pictureAddress } from "../stories/pictures";

  const FIELDS = {
    from: "From",
    to: "To",
    cc: "Copy to",
    people: "People",
    place: "Place",
    shows: "May show",
    unread_pages: "Pages not read",
    unread_cause: "Why",
  };
  let { key }: { key: number } = $props();
  const about = new Loading(
    (signal) => (void session.revision, answer(api.GET("/api/document/about", { params: { query: { key } }, signal }))),
    { isLasting: true },
  );
</script>

{#if about.value}
  {const { fields, picture, mail, attachments } = $derived(about.value)}
  {const shown = $derived(Object.entries(FIELDS).filter(([name]) => String(fields[name] ?? "")))}
  {const links = $derived([["Attached to", mail ? [mail] : []] as const, ["Attachments", attachments] as const])}
  {#if picture || mail || shown.length + attachments.length > 0}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must reach what scrolls) -->
    <section class="small" aria-label="About the document" tabindex="0">
      {#if picture}
        <a href={pictureAddress({ id: picture })} target="_blank">
          <img src={pictureAddress({ id: picture })} alt="Open at full size" />
        </a>
      {/if}
      <dl>
        {#each shown as [name, label] (name)}
          <dt>{label}</dt>
          <dd>{[fields[name]].flat().join(", ")}</dd>
        {/each}
        {#each links.filter(([, headings]) => headings.length > 0) as [label, headings] (label)}
          <dt>{label}</dt>
          <dd class="row">
            {#each headings as { key, title } (key)}<a href="/documents/{key}">{shortened(title)}</a>{/each}
          </dd>
        {/each}
      </dl>
    </section>
  {/if}
{/if}

<style>
  section {
    flex: none;
    max-height: 60%;
    padding: 0.5rem 1rem;
    overflow-y: auto;
    border-bottom: 1px solid var(--line);
    outline-offset: -2px;
  }
  img {
    display: block;
    max-width: 100%;
    max-height: 36dvh;
    margin: 0 auto 0.5rem;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.15rem 0.75rem;
    margin: 0;
  }
  dt {
    color: var(--muted);
  }
  dd {
    margin: 0;
  }
</style>
