<!-- @component One picture with its words, which are saved as they are typed. -->
<script lang="ts">
  import { answer, api, type Types } from "../api/client";
  import Ask from "../components/Ask.svelte";
  import Unsaved from "../components/Unsaved.svelte";
  import { pictureAddress } from "../stories/pictures";
  import type { Caption } from "./caption.svelte";

  interface Props {
    caption: Caption;
    onchoose?: (picture: Types["Picture"]) => void;
    onclose: () => void;
  }
  let { caption, onchoose, onclose }: Props = $props();

  const WORDS = [
    ["caption", "Caption"],
    ["credit", "Credit"],
    ["alt", "Alternative text: what it shows"],
  ] as const;
  const picture = $derived(caption.value);
  let isDeleting = $state(false);

  async function remove(): Promise<void> {
    await caption.save();
    await answer(api.POST("/api/pictures/delete", { body: { id: picture.id, revision: caption.revision! } }));
    onclose();
  }

  function onsubmit(event: Event): void {
    event.preventDefault();
    if (onchoose) onchoose(picture);
    else onclose();
  }

  const focus = (element: HTMLElement): void => element.querySelector("input")?.focus();
</script>

<form class="stack" {onsubmit} {@attach focus}>
  <img src={pictureAddress(picture)} alt={picture.alt} />
  {#each WORDS as [field, name] (field)}
    <label class="field">
      <span>{name}</span>
      <input bind:value={() => picture[field], (text) => caption.change({ ...picture, [field]: text })} />
    </label>
  {/each}
  <Unsaved of={caption} />
  {#if caption.conflict}
    {const theirs = $derived(caption.conflict.theirs?.value)}
    <div class="notice problem stack small" role="alert">
      {#if theirs}
        These words were changed somewhere else, to “{WORDS.map(([field]) => theirs[field])
          .filter(Boolean)
          .join(" · ")}”.
      {:else}This picture was deleted somewhere else.{/if}
      <div class="row">
        {#if theirs}<button type="button" onclick={() => caption.keepMine()}>Replace them with mine</button>{/if}
        <button type="button" class="danger" onclick={() => caption.takeTheirs()}>Discard mine</button>
      </div>
    </div>
  {/if}
  <div class="row">
    <button class="primary">{onchoose ? "Use this picture" : "Done"}</button>
    {#if onchoose}<button type="button" onclick={onclose}>All pictures</button>{/if}
    <span class="grow"></span>
    <button class="quiet danger" type="button" onclick={() => (isDeleting = true)}>Delete</button>
  </div>
</form>
{#if isDeleting}
  <Ask title="Delete this picture?" verb="Delete" action={remove} onclose={() => (isDeleting = false)}>
    <p>This cannot be undone.</p>
  </Ask>
{/if}

<style>
  form {
    max-width: 34rem;
  }
  img {
    max-width: 100%;
    max-height: 14rem;
    border-radius: var(--radius);
  }
</style>
