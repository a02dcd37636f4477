<!-- @component The frame around every view. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { NO_ANSWER } from "../api/client";
  import { connection } from "../api/connection.svelte";
  import { Loading } from "../api/loading.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { resumeSaving } from "../editor/resume";
  import { findings } from "../state/findings.svelte";
  import { address, go, restoreScroll } from "../state/router.svelte";
  import { session } from "../state/session.svelte";
  import { ignoreRepeat } from "./clicks";
  import ThemeSwitch from "./ThemeSwitch.svelte";
  import Tray from "./Tray.svelte";
  import { sections, viewAt } from "./views";

  const started = new Loading(() => session.start().then(() => true));
  const path = $derived(address.path);
  const view = $derived(viewAt(path));
  const isAllowed = $derived(session.isEditor || view?.section === "/play");
  let main: HTMLElement;
  let shownPath = address.path;

  findings.start();

  $effect(() => {
    if (started.value && !isAllowed && path !== "/play") go("/play", { replace: true });
  });

  $effect(() => {
    if (session.isEditor) untrack(() => void resumeSaving());
  });

  $effect(() => {
    if (path !== shownPath) main.focus({ preventScroll: true });
    shownPath = path;
    return restoreScroll();
  });
</script>

<svelte:window onclickcapture={ignoreRepeat} />
<svelte:document onvisibilitychange={() => document.hidden || session.catchUp()} />

<a class="skip button" href="#main">Skip to the content</a>
<header>
  <a class="brand" href={session.isEditor ? "/" : "/play"} aria-label="Taleweft">
    <img src="/icon.svg" alt="" width="26" height="26" /><span>Taleweft</span>
  </a>
  <nav aria-label="Sections">
    {#each session.isEditor ? sections : [] as section (section.path)}
      <a href={section.path} aria-current={view?.section === section.path ? "page" : undefined}>
        <span>{section.name}<span class="rest">{section.rest}</span></span>
      </a>
    {/each}
  </nav>
  <ThemeSwitch />
  {#if connection.isLost}<p class="away small clipped" role="status">{NO_ANSWER}</p>{/if}
</header>
<main id="main" tabindex="-1" bind:this={main}>
  <Loaded from={started}>
    {#key path}
      {#if !view}
        <div class="page empty">
          <h1>There is no such page</h1>
          <a href="/">Go to the start</a>
        </div>
      {:else if isAllowed}
        <view.Page id={view.id} />
      {/if}
    {/key}
  </Loaded>
</main>
<Tray />

<style>
  header {
    position: sticky;
    top: 0;
    z-index: 10;
    display: flex;
    align-items: center;
    gap: 1.5rem;
    height: var(--header);
    padding: 0 1rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  :global(:root:has(header > .away)) {
    --header: 4.95rem;
  }
  header:has(.away) {
    padding-bottom: 1.7rem;
  }
  .away {
    position: absolute;
    inset: auto 0 0;
    margin: 0;
    background: var(--highlight);
    font-weight: 600;
    line-height: 1.7rem;
    text-align: center;
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    color: inherit;
    font: 600 1.2rem var(--serif);
    text-decoration: none;
  }
  nav {
    display: flex;
    flex: 1;
    align-self: stretch;
    overflow-x: auto;
    scrollbar-width: none;
  }
  nav a {
    display: flex;
    align-items: center;
    padding: 0 0.8rem;
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
    outline-offset: -4px;
  }
  nav a:hover,
  nav a[aria-current] {
    color: var(--ink);
  }
  nav a[aria-current] {
    box-shadow: inset 0 -3px var(--accent);
  }
  main {
    outline: none;
  }
  .skip {
    position: absolute;
    z-index: 30;
    margin: 0.5rem;
  }
  .skip:not(:focus) {
    translate: 0 -5rem;
  }
  @media (max-width: 45rem) {
    header {
      gap: 0.1rem;
      padding: 0 0.1rem 0 0.5rem;
    }
    nav a {
      flex: auto;
      justify-content: center;
      padding: 0 0.15rem;
      font-size: 0.78rem;
    }
    .brand span {
      display: none;
    }
    .rest {
      font-size: 0;
    }
  }
</style>
