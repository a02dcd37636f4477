<!-- @component Links with their counts, each over a bar as long as its share of the largest. -->
<script lang="ts">
  import { shortened } from "./words";

  let { items }: { items: { name: string; href: string; count: number; colour?: string }[] } = $props();
  const most = $derived(Math.max(...items.map(({ count }) => count)));
</script>

<ul class="plain">
  {#each items as { name, href, count, colour } (href)}
    <li>
      <a class="share" {href} style:--share={count / most} style:--colour={colour}>
        <span class="grow">{shortened(name)}</span>
        <span class="small muted">{count.toLocaleString("en")}</span>
      </a>
    </li>
  {/each}
</ul>

<style>
  a {
    display: flex;
    align-items: baseline;
    gap: 0.75rem;
    padding: 0.25rem 0;
    color: inherit;
    text-decoration: none;
  }
  a:hover .grow {
    color: var(--accent);
    text-decoration: underline;
  }
</style>
