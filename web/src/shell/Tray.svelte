<!-- @component The running jobs, what could not be saved and the latest message, over every view. -->
<script lang="ts">
  import { answer, api, messageOf, NO_ANSWER } from "../api/client";
  import { connection } from "../api/connection.svelte";
  import { shortened } from "../components/words";
  import { autosaves } from "../state/autosave.svelte";
  import { address } from "../state/router.svelte";
  import { isActive, session } from "../state/session.svelte";

  /** Those whose own view is open say it there. */
  const stuck = $derived([...autosaves.values()].filter((it) => it.isStuck && !address.isAt(it.address)));

  function cancel(id: number): void {
    void session.attempt(() => answer(api.POST("/api/jobs/cancel", { body: { id } })));
  }
</script>

<aside aria-label="Activity" aria-live="polite">
  {#each session.jobs as job (job.id)}
    <div class={["card", { problem: job.state === "failed" }]}>
      <div class="row">
        <strong class="grow two-lines">{job.title}</strong>
        {#if isActive(job)}
          <button disabled={job.state === "cancelling"} onclick={() => cancel(job.id)}>Cancel</button>
        {:else}
          <button class="quiet" aria-label="Dismiss" onclick={() => session.dismiss(job)}>✕</button>
        {/if}
      </div>
      {#if isActive(job) && connection.isLost}
        <p>{NO_ANSWER}</p>
      {:else if job.state === "waiting"}
        <p class="muted">Waiting for its turn</p>
      {:else if isActive(job)}
        {#if job.share}<progress aria-label={job.title} value={job.share}></progress>
        {:else}<progress aria-label={job.title}></progress>{/if}
        <p class="muted" aria-hidden="true">{job.documents.toLocaleString("en")} done</p>
      {:else}
        <p>{messageOf(job.message ?? "Cancelled. What was finished is kept.")}</p>
      {/if}
      {#if job.problems.length > 0}
        <details open={job.problems.length < 4}>
          <summary>Not read: {job.problems.length}</summary>
          <ul>
            {#each job.problems as problem, at (at)}<li>{problem}</li>{/each}
          </ul>
        </details>
      {/if}
    </div>
  {/each}
  {#each stuck as it (it.address)}
    <div class="card problem">
      <a href={it.address}>{shortened(it.title) || "Untitled"}</a>
      {it.conflict ? "was changed in two places. Open it to choose what to keep." : "is not saved yet."}
    </div>
  {/each}
  {#if session.message}
    <div class={["card row", { problem: session.message.isProblem }]}>
      <span class="grow">{session.message.text}</span>
      {#if session.message.action}
        {const { name, run } = $derived(session.message.action)}
        <button onclick={() => session.attempt(run)}>{name}</button>
      {/if}
      <button class="quiet" aria-label="Dismiss" onclick={() => (session.message = undefined)}>✕</button>
    </div>
  {/if}
</aside>

<style>
  aside {
    position: fixed;
    right: 0.75rem;
    bottom: 0.75rem;
    z-index: 20;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
    width: min(24rem, 100vw - 1.5rem);
    max-height: 60dvh;
    overflow-y: auto;
    font-size: 0.9rem;
  }
  .card {
    padding: 0.5rem 0.75rem;
    border-color: var(--strong-line);
  }
  .problem {
    border-left-color: var(--danger);
  }
  p,
  ul {
    margin: 0.25rem 0;
  }
  progress {
    width: 100%;
  }
</style>
