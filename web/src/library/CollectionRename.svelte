<!-- @component Renames the collection that the address names, by moving its documents to another. -->
<script lang="ts">
  import { ALL, answer, api, type Types } from "../api/client";
  import Ask from "../components/Ask.svelte";
  import { address } from "../state/router.svelte";
  import { session } from "../state/session.svelte";

  let { collections }: { collections: Types["Collection"][] } = $props();
  const collection = $derived(address.get("collection"));
  /** The dialog is closed while this is undefined. */
  let typed = $state<string>();
  const name = $derived(typed?.trim() ?? "");
  const isTaken = $derived(name !== collection && collections.some((other) => other.name === name));

  async function rename(): Promise<void> {
    const [from, to] = [collection, name];
    const query = { collection: from, top: ALL };
    const documents = (await answer(api.GET("/api/documents", { params: { query } }))).items.map(({ key }) => key);
    // In this order, a failure leaves them in both and never in neither.
    await answer(api.POST("/api/collections/add", { body: { collection: to, documents } }));
    await answer(api.POST("/api/collections/remove", { body: { collection: from, documents } }));
    session.revision += 1;
    address.set({ collection: to });
  }
</script>

{#if collection}<button aria-label="Rename the collection" onclick={() => (typed = collection)}>Rename</button>{/if}

{#if typed !== undefined}
  <Ask
    title="Rename the collection"
    verb={isTaken ? "Join them" : "Rename"}
    isReady={name !== "" && name !== collection}
    subject={collection}
    bind:typed
    action={rename}
    onclose={() => (typed = undefined)}
  >
    <label class="field"><span>Name</span><input required bind:value={typed} /></label>
    <p class="small muted" role="status">
      {isTaken ? "Another collection has this name, and the two would become one." : ""}
      Scripts must be learned again under the new name.
    </p>
  </Ask>
{/if}
