<!-- @component The choice of how events are written, with the user's own list of roles. -->
<script lang="ts">
  import { answer, api } from "../api/client";
  import Ask from "../components/Ask.svelte";
  import { address } from "../state/router.svelte";
  import { NOTATIONS, type Reading } from "./reading.svelte";

  let { reading }: { reading: Reading } = $props();
  let draft = $state<string>();

  async function save(roles = ""): Promise<void> {
    await answer(
      api.GET("/api/document/part", { params: { query: { key: reading.key, part: 0, notation: "roles", roles } } }),
    );
    localStorage.setItem("roles", (reading.roles = roles));
  }
</script>

<div class="row">
  <select
    aria-label="Notation"
    bind:value={() => reading.notation, (it) => address.set({ notation: it === "plain" ? "" : it })}
  >
    {#each Object.entries(NOTATIONS) as [value, name] (value)}<option {value}>{name}</option>{/each}
  </select>
  {#if reading.notation === "roles"}<button onclick={() => (draft = reading.roles)}>Edit roles</button>{/if}
</div>

{#if draft !== undefined}
  <Ask
    title="Participant roles"
    verb="Save"
    bind:typed={draft}
    action={() => save(draft)}
    onclose={() => (draft = undefined)}
  >
    <label class="field">
      <span>A role on each line, with any words for it after a colon. Related words are found too.</span>
      <textarea rows="8" maxlength="4000" bind:value={draft}></textarea>
    </label>
  </Ask>
{/if}
