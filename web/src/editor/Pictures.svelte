<!-- @component The library's pictures: to add, find, describe and delete, and with `onchoose` to pick one. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { Attempt } from "../api/attempt.svelte";
  import { answer, api, asUpload, isPassing, messageOf, type Types } from "../api/client";
  import { Loading } from "../api/loading.svelte";
  import FileButton from "../components/FileButton.svelte";
  import Loaded from "../components/Loaded.svelte";
  import SearchField from "../components/SearchField.svelte";
  import { autosaves } from "../state/autosave.svelte";
  import { address } from "../state/router.svelte";
  import { pictureAddress } from "../stories/pictures";
  import { captionName, knownCaption, openCaption, type Caption } from "./caption.svelte";
  import PictureForm from "./PictureForm.svelte";
  import { redraw } from "./redraw";

  interface Props {
    current?: string;
    /** The step that a picture is chosen for. The photos that fit it come first. */
    of?: { story: Types["Story"]; step: string };
    onchoose?: (picture: Types["Picture"]) => void;
  }
  let { current, of, onchoose }: Props = $props();

  const text = $derived(address.get("words"));
  const id = $derived(address.get("picture"));
  const adding = new Attempt();
  const pictures = new Loading(
    async (signal) => {
      const body = !text.trim() && untrack(() => of);
      const [all, fitting] = await Promise.all([
        answer(api.GET("/api/pictures", { params: { query: { text } }, signal })),
        body ? answer(api.POST("/api/pictures/suggest", { body, signal })).catch(() => []) : [],
      ]);
      return [...fitting, ...all.filter(({ picture }) => !fitting.some((it) => it.picture.id === picture.id))];
    },
    { isLasting: true },
  );
  const open = new Loading(async () => {
    const [wanted, stored] = [id, pictures.value?.find(({ picture }) => picture.id === id)];
    // One that was deleted elsewhere is still shown while its words wait for a decision.
    const known = untrack(() => autosaves.get(captionName(wanted)) as Caption | undefined);
    return untrack(() => (stored ? openCaption(stored) : known?.conflict && known));
  });

  /** One that cannot be added stops no other. */
  async function add(files: File[]): Promise<void> {
    const problems: string[] = [];
    for (const file of files) {
      try {
        const { picture } = await answer(api.POST("/api/pictures/add", asUpload(await redraw(file))));
        address.set({ words: "", picture: files.length === 1 ? picture.id : "" });
      } catch (error) {
        if (isPassing(error)) throw error;
        problems.push(`Cannot add ${file.name}. ${messageOf(error)}.`);
      }
    }
    pictures.reload();
    if (problems.length > 0) throw new Error(problems.join(" "));
  }

  async function close(caption: Caption): Promise<void> {
    address.set({ picture: "" });
    await caption.save();
    pictures.reload();
  }
</script>

<div class="stack">
  {#if adding.problem}<div class="notice problem" role="alert">{adding.problem}</div>{/if}
  {#if open.value}
    {const caption = $derived(open.value)}
    <PictureForm {caption} {onchoose} onclose={() => open.value && close(caption)} />
  {:else}
    <div class="row">
      <SearchField name="words" label="Search captions and credits" />
      {#if adding.isBusy}<span class="muted" role="status">Adding…</span>
      {:else}
        <FileButton accept="image/*" multiple onfiles={(files) => adding.run(() => add(files))}>
          Add pictures
        </FileButton>
      {/if}
    </div>
    <Loaded from={pictures}>
      {#snippet children(found)}
        <ul class="plain">
          {#each found as stored (stored.picture.id)}
            {const picture = $derived(knownCaption(stored)?.value ?? stored.picture)}
            <li>
              <button
                aria-pressed={onchoose && picture.id === current}
                onclick={() => address.set({ picture: picture.id })}
              >
                <img src={pictureAddress(picture)} alt="" loading="lazy" />
                <span class="small clipped">{picture.caption || picture.alt || "No caption"}</span>
              </button>
            </li>
          {/each}
        </ul>
        {#if found.length === 0}
          <p class="muted empty">
            {text.trim() ? "No picture has these words." : "No pictures yet. Add photos, scans or old maps."}
          </p>
        {/if}
      {/snippet}
    </Loaded>
  {/if}
</div>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr));
    gap: 0.6rem;
  }
  li button {
    display: block;
    width: 100%;
    padding: 0;
    overflow: hidden;
    border-color: var(--line);
  }
  li img {
    display: block;
    width: 100%;
    aspect-ratio: 4 / 3;
    object-fit: cover;
  }
  li span {
    display: block;
    padding: 0.3rem 0.5rem;
    text-align: left;
  }
</style>
