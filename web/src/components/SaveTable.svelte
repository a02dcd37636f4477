<!-- @component Saves just the rows that a list shows, as a file for a spreadsheet. -->
<script lang="ts" generics="T">
  import { api } from "../api/client";
  import { download } from "../api/download";
  import { session } from "../state/session.svelte";
  import { brief, counted } from "./words";

  interface Props {
    /** The file's name, less its ending. */
    name: string;
    items: T[];
    /** An item's cells by the names of their columns. */
    row: (item: T) => Record<string, unknown>;
  }
  let { name, items, row }: Props = $props();

  function save(): Promise<void> {
    const cells = items.map(row);
    const rows = [Object.keys(cells[0]), ...cells.map((own) => Object.values(own))];
    return download(api.POST("/api/table.csv", { body: { name: brief(name), rows }, parseAs: "blob" }));
  }
</script>

{#if items.length > 0}
  <button class="slim" onclick={() => session.attempt(save)}>Save {counted(items.length, "row")} as CSV</button>
{/if}
