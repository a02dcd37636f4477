<!-- @component The parts of a view. The chosen one lives in the address, as `show`. -->
<script lang="ts">
  import { address } from "../state/router.svelte";

  /** `parts` has each one's words by its name. The one without a name is the first. */
  let { parts }: { parts: Record<string, string> } = $props();
  const chosen = $derived(Object.hasOwn(parts, address.get("show")) ? address.get("show") : "");
</script>

<nav aria-label="Parts">
  {#each Object.entries(parts) as [show, name] (show)}
    <a href={address.narrowed({ show })} aria-current={chosen === show ? "page" : undefined}>{name}</a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    column-gap: 1.25rem;
    margin-bottom: 0.25rem;
    border-bottom: 1px solid var(--line);
  }
  a {
    padding: 0.5rem 0;
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
  }
  a:hover,
  a[aria-current] {
    color: var(--ink);
  }
  a[aria-current] {
    box-shadow: inset 0 -2px var(--accent);
  }
</style>
