<!-- @component Plays a story that was asked for. Its reader can change the rest of it, or keep it to edit. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { Attempt } from "../api/attempt.svelte";
  import { answer, api, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import Dialog from "../components/Dialog.svelte";
  import { address, go } from "../state/router.svelte";
  import RequestForm from "../stories/RequestForm.svelte";
  import { addressOf, type Request } from "../stories/requests";
  import { createGenerated } from "../stories/saving";
  import Player from "./Player.svelte";

  let props: { request: Request } = $props();
  const request = untrack(() => props.request);

  /** A story that was planned again follows from more than the address can hold, so the tab keeps it by a name. */
  const plan = $derived(address.get("plan"));
  const told = new Loading(async (): Promise<Types["Told"]> => {
    const kept = plan && sessionStorage.getItem(`plan ${plan}`);
    return kept ? JSON.parse(kept) : answer(api.POST("/api/stories/generate", { body: request }));
  });
  const attempt = new Attempt();
  let change = $state.raw<{ step: string; initial: Request }>();

  async function offerChange(story: Types["Story"], step: string): Promise<void> {
    const left = await answer(api.POST("/api/stories/remaining", { body: { story, step } }));
    change = { step, initial: { ...left, minutes: left.minutes && Math.round(left.minutes) } };
  }

  async function replan(story: Types["Story"], step: string, rest: Request): Promise<void> {
    const planned = await answer(api.POST("/api/stories/replan", { body: { story, step, request: rest } }));
    const name = Date.now().toString(36);
    sessionStorage.setItem(`plan ${name}`, JSON.stringify(planned));
    change = undefined;
    go(addressOf(request, { plan: name, step }));
  }
</script>

{#if told.value}
  {const { story, shown } = $derived(told.value)}
  <Player story={shown} addressOf={(step) => addressOf(request, { plan, step })}>
    {#snippet tools(step)}
      <button onclick={() => attempt.run(() => offerChange(story, step))}>Change the rest</button>
      <button onclick={() => attempt.run(() => createGenerated(story).then(go))}>Keep and edit</button>
      {#if attempt.problem}<div class="notice problem" role="alert">{attempt.problem}</div>{/if}
    {/snippet}
  </Player>
  {#if change}
    {const { step, initial } = $derived(change)}
    <Dialog title="Change the rest" onclose={() => (change = undefined)}>
      <RequestForm action="Plan again" {initial} onask={(rest) => replan(story, step, rest)} />
    </Dialog>
  {/if}
{:else if told.error && !told.isWaiting}
  <div class="page stack">
    <h1>No story this time</h1>
    <div class="notice problem" role="alert">{told.error}</div>
    <RequestForm action="Tell me" initial={request} onask={(asked) => (go(addressOf(asked)), told.reload())} />
  </div>
{:else}
  <p class="muted empty" role="status">Weaving your story…</p>
{/if}

<style>
  .page {
    max-width: 44rem;
  }
</style>
