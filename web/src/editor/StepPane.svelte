<!-- @component All that one step has. -->
<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import PlaceField from "../map/PlaceField.svelte";
  import { address } from "../state/router.svelte";
  import { pictureAddress } from "../stories/pictures";
  import { leaderOf, removeStep, startOf, type Step } from "../stories/steps";
  import DateField from "./DateField.svelte";
  import type { Draft } from "./draft.svelte";
  import Pictures from "./Pictures.svelte";
  import Quotation from "../stories/Quotation.svelte";
  import Ways from "./Ways.svelte";

  let { draft, step, select }: { draft: Draft; step: Step; select: (id?: string) => void } = $props();
  let isChoosingPicture = $state(address.get("picture") !== "");

  const edit = (change: (step: Step) => unknown, field?: string): void => draft.editStep(step.id, change, field);
  const otherPlaces = $derived(draft.story.steps.flatMap(({ place }) => (place ? [place] : [])));

  function move(place: Step["place"]): void {
    const isRenamed = place?.latitude === step.place?.latitude && place?.longitude === step.place?.longitude;
    edit((own) => (own.place = place), isRenamed ? "place" : "");
  }

  function closePictures(): void {
    isChoosingPicture = false;
    address.set({ picture: "", words: "" });
  }

  function remove(): void {
    const { id } = step;
    select(leaderOf(draft.story.steps, id)?.id);
    draft.edit((story) => removeStep(story, id));
  }
</script>

<div class="stack">
  {#if draft.cutOff.includes(step)}
    <div class="notice problem small">
      Readers will not get this step. To include it, connect a step of the story to it.
    </div>
  {/if}
  <label class="field">
    <span>Heading</span>
    <input
      class="heading"
      placeholder={draft.heading(step)}
      value={step.title}
      oninput={({ currentTarget }) => edit((own) => (own.title = currentTarget.value), "title")}
    />
  </label>
  <label class="field">
    <span>Your words</span>
    <textarea
      rows="3"
      value={step.text}
      oninput={({ currentTarget }) => edit((own) => (own.text = currentTarget.value), "text")}></textarea>
  </label>
  {#if step.passages.length > 0}
    <ul class="plain stack" aria-label="Passages">
      {#each step.passages as passage, at (at)}
        <Quotation {passage}>
          <button onclick={() => edit((own) => own.passages.splice(at, 1))}>Remove passage</button>
          {#if at > 0}
            <button onclick={() => edit((own) => own.passages.splice(at - 1, 0, ...own.passages.splice(at, 1)))}>
              Move up
            </button>
          {/if}
          {#if passage.clarified}
            <button onclick={() => edit((own) => (own.passages[at].clarified = null))}>Drop [names]</button>
          {/if}
        </Quotation>
      {/each}
    </ul>
  {/if}

  {#if step.picture}
    <figure>
      <img src={pictureAddress(step.picture)} alt={step.picture.alt} />
      <figcaption class="muted small">
        {[step.picture.caption, step.picture.credit].filter(Boolean).join(" · ")}
      </figcaption>
    </figure>
  {/if}
  <div class="row small">
    <button onclick={() => (isChoosingPicture = true)}>{step.picture ? "Change picture" : "Add a picture"}</button>
    {#if step.picture}<button class="quiet" onclick={() => edit((own) => (own.picture = null))}>
        Remove picture
      </button>{/if}
  </div>

  <DateField {draft} {step} />
  <PlaceField name="{draft.id} {step.id}" place={step.place} around={otherPlaces} onchange={move} />
  <Ways {draft} {step} />
  <div class="row small last">
    {#if step !== startOf(draft.story)}
      <button onclick={() => draft.edit((story) => (story.start = step.id))}>Start the story here</button>
    {/if}
    <button class="danger" onclick={remove}>Remove step</button>
  </div>
</div>

{#if isChoosingPicture}
  <Dialog title="Pictures" onclose={closePictures}>
    <Pictures
      current={step.picture?.id}
      of={{ story: draft.story, step: step.id }}
      onchoose={(picture) => (edit((own) => (own.picture = picture)), closePictures())}
    />
  </Dialog>
{/if}

<style>
  .heading {
    font: 600 1.1rem var(--serif);
  }
  textarea {
    min-height: 5.2rem;
    font: 1rem/1.45 var(--serif);
    resize: vertical;
    field-sizing: content;
  }
  figure {
    margin: 0;
  }
  img {
    display: block;
    max-width: 100%;
    max-height: 11rem;
    border-radius: var(--radius);
  }
  .last {
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
  }
</style>
