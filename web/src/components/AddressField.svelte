<!-- @component A field whose value lives in the address, under `name`, once it is entered. -->
<script lang="ts">
  import { address } from "../state/router.svelte";

  let { name, label, placeholder }: { name: string; label: string; placeholder: string } = $props();
  const value = $derived(address.get(name));
</script>

<label class="field">
  <span>{label}</span>
  <input {placeholder} {value} onchange={(event) => address.narrow({ [name]: event.currentTarget.value.trim() })} />
</label>
