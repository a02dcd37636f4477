<!-- @component A search field whose words live in the address, under `name`, once typing rests. -->
<script lang="ts">
  import { address } from "../state/router.svelte";

  const REST_MILLISECONDS = 140;
  let { name, label }: { name: string; label: string } = $props();
  let timer: number | undefined;

  function oninput({ currentTarget: { value } }: { currentTarget: HTMLInputElement }): void {
    clearTimeout(timer);
    timer = setTimeout(() => address.narrow({ [name]: value }), REST_MILLISECONDS);
  }
  const words = $derived(address.get(name));
  $effect(() => () => clearTimeout(timer));
</script>

<input class="grow" type="search" aria-label={label} placeholder={label} value={words} {oninput} />
