/** What the panes of one open document share. */
import { untrack } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import { ALL, answer, api, isPassing, messageOf, type Types } from "../api/client";
import { connection } from "../api/connection.svelte";
import type { Listing } from "../components/Choices.svelte";
import { counted, shortened } from "../components/words";
import { address } from "../state/router.svelte";
import { session } from "../state/session.svelte";
import { Panes } from "./panes.svelte";

export const NOTATIONS = {
  plain: "Plain words",
  pairs: "Verb and role",
  arguments: "Arguments",
  supersenses: "Supersenses",
  roles: "Participant roles",
};
const FIRST_ROLES = "person: person, I, we, you, he, she\nplace: location, building\nvehicle\nanimal\nfood\nmoney";
/** The parts that are kept after they have left the screen. */
const KEPT_PARTS = 60;
/** A part that is only scrolled past is never asked for. */
const REST_MILLISECONDS = 40;

/** The document's overview with its parts, which are fetched as they come near the screen. */
export class Reading {
  readonly panes = new Panes();
  readonly parts = new SvelteMap<number, Types["Part"]>();
  /** The event that is pointed at or has the focus. */
  line = $state.raw<Types["Line"]>();
  roles = $state(localStorage.getItem("roles") ?? FIRST_ROLES);
  readonly notation = $derived((address.get("notation") || "plain") as keyof typeof NOTATIONS);
  readonly wording = $derived({ notation: this.notation, roles: this.notation === "roles" ? this.roles : undefined });
  /** The entity whose chain is open. */
  readonly actor = $derived(address.get("actor") === "" ? undefined : Number(address.get("actor")));
  /** The sentence that the address names, by its number or by an offset in it. */
  readonly place = $derived(address.get("at") ? `at ${address.get("at")}` : `sentence ${address.get("sentence")}`);
  readonly #overview: () => Types["Overview"];
  /** For each part, the wording and revision that it was last asked for in. */
  readonly #asked: Record<number, string> = {};
  /** Rises when the server is back, so that the missing parts are asked for again. */
  #returns = $state(0);

  constructor(overview: () => Types["Overview"]) {
    this.#overview = overview;
    $effect(() => {
      void this.#returns;
      const [near, version] = [this.panes.near, JSON.stringify([this.wording, this.overview.revision])];
      const fetch = () => near.filter((part) => this.#asked[part] !== version).map((it) => this.#fetch(it, version));
      const timer = setTimeout(fetch, untrack(() => this.parts.size) && REST_MILLISECONDS);
      return () => clearTimeout(timer);
    });
    $effect(() => {
      void this.place;
      untrack(() => this.#reveal());
    });
  }

  get overview(): Types["Overview"] {
    return this.#overview();
  }

  get key(): number {
    return this.overview.heading.key;
  }

  /** Whether some sentences, with their text, hold the place. */
  holds({ text, sentences }: Pick<Types["Extent"], "text" | "sentences">): boolean {
    const [unit, number] = this.place.split(" ");
    const { start, end } = unit === "at" ? text : sentences;
    return number !== "" && start <= Number(number) && Number(number) < end;
  }

  /** Shows and marks the sentence at an offset. */
  goTo(at: number): void {
    if (this.place === `at ${at}`) this.#reveal();
    else address.set({ at, sentence: "" });
  }

  /** The actors with these words in a name, as a list to choose from. */
  async choices(...[name, top, signal]: Parameters<Listing>): ReturnType<Listing> {
    const query = { key: this.key, name, top };
    const { items, total } = await answer(api.GET("/api/document/actors", { params: { query }, signal }));
    const after = (it: Types["Actor"]): string => ` · ${counted(it.mentions, "mention")}`;
    return { items: items.map((it) => ({ value: it.entity, text: shortened(it.name), after: after(it) })), total };
  }

  /** Saves a correction. It numbers the entities anew, so the open one is found again by its name, or closed. */
  async edit(revision: number, edit: Types["AskedEdit"]): Promise<void> {
    try {
      const name = edit.edit === "rename" ? edit.name.trim() : edit.edit === "speaker" ? await this.#actorName() : "";
      await answer(api.POST("/api/document/edit", { body: { key: this.key, revision, edit } }));
      const named = name ? await this.choices(name, ALL).catch(() => undefined) : undefined;
      address.set({ actor: named?.items.find(({ text }) => text === shortened(name))?.value });
    } finally {
      session.revision += 1;
    }
  }

  async #actorName(): Promise<string> {
    if (this.actor === undefined) return "";
    const query = { key: this.key, entity: this.actor, top: 1 };
    return (await answer(api.GET("/api/document/actor", { params: { query } }))).actor.name;
  }

  #reveal(): void {
    const part = this.overview.parts.findIndex((extent) => this.holds(extent));
    if (part >= 0) this.panes.reveal(part);
  }

  async #fetch(part: number, version: string): Promise<void> {
    this.#asked[part] = version;
    try {
      const query = { key: this.key, part, ...this.wording };
      const fetched = await answer(api.GET("/api/document/part", { params: { query } }));
      if (this.#asked[part] === version) this.parts.set(part, fetched);
    } catch (error) {
      this.#asked[part] = "";
      if (isPassing(error)) void connection.regained().then(() => (this.#returns += 1));
      else session.tell(messageOf(error), true);
    }
    for (const old of [...this.parts.keys()].slice(0, -KEPT_PARTS).filter((it) => !this.panes.near.includes(it))) {
      this.parts.delete(old);
      this.#asked[old] = "";
    }
  }
}
