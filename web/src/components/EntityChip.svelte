<!-- @component A link to an entity's page. -->
<script lang="ts">
  import type { Types } from "../api/client";
  import { colourOf } from "./entities";
  import { brief } from "./words";

  let { entity, note }: { entity: Types["LibraryEntity"]; note?: string } = $props();
</script>

<a href="/entities/{entity.key}" title={entity.type} style:--colour={colourOf(entity.type)}>
  {brief(entity.name)} <span class="small muted">{note}</span>
</a>

<style>
  a {
    max-width: 100%;
    padding: 0.2rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 1rem;
    background: var(--surface);
    color: var(--colour);
    font-weight: 500;
    text-decoration: none;
  }
  a:hover {
    border-color: var(--colour);
  }
  span {
    font-weight: 400;
  }
</style>
