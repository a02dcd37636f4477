<!-- @component The dialog for a finding's note. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { hasStatus, type Types } from "../api/client";
  import { findings } from "../state/findings.svelte";
  import Ask from "./Ask.svelte";
  import { shortened } from "./words";

  let { finding, onclose }: { finding: Types["Finding"]; onclose: () => void } = $props();
  let note = $state(untrack(() => finding.note));
  let former = untrack(() => finding.note);
  let isWarned = false;

  async function save(): Promise<void> {
    // The refusal has shown the other note, so a second try is meant to replace it.
    if (isWarned) former = finding.note;
    await findings.annotate(finding.id, former, note.trim()).catch((error) => {
      isWarned = hasStatus(error, 422);
      throw error;
    });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
  }
</script>

<Ask title="Your note" verb="Save" subject={finding.id} bind:typed={note} action={save} {onclose}>
  <p class="prose muted">{shortened(finding.passage.text, 300)}</p>
  <label class="field"><span>Note</span><textarea rows="4" bind:value={note} {onkeydown}></textarea></label>
</Ask>
