/** A story that is being edited: its history, and its saving. */
import { answer, api, Fault, messageOf, type Types } from "../api/client";
import { stepOf, type Step, type Story } from "../stories/steps";
import { backUp, dropBackup, fingerprint, foundBackup } from "./backups";

type Kept = Types["KeptStory"];

const [SAVE_MILLISECONDS, RETRY_MILLISECONDS, TYPING_MILLISECONDS] = [400, 2000, 1500];
const MOST_UNDONE = 200;

/** Drafts outlive their view, so that saving goes on and a preview does not cost the history. */
const drafts: Record<string, Draft | undefined> = Object.create(null);

const fetchStory = (id: string): Promise<Kept> => answer(api.GET("/api/stories/open", { params: { query: { id } } }));

export async function openDraft(id: string): Promise<Draft> {
  const known = drafts[id];
  if (known && !known.isSaved) return known;
  const kept = await fetchStory(id);
  const draft = known?.revision === kept.revision ? known : new Draft(kept);
  draft.recover(kept);
  return (drafts[id] = draft);
}

export class Draft {
  readonly id: string;
  /** Never changed in place: each edit makes a new one. */
  story: Story;
  /** The words for the story as it was last saved. */
  shown: Types["ShownStory"];
  revision: number | undefined;
  /** Why it is not saved. */
  problem = $state<string>();
  /** What was saved elsewhere meanwhile. Without `theirs`, the story was deleted. */
  conflict = $state.raw<{ theirs?: Kept }>();
  isBackedUp = $state(true);
  #saved = $state.raw<Story>();
  #past = $state.raw<Story[]>([]);
  #future = $state.raw<Story[]>([]);
  #bases: string[];
  #typing = { field: "", at: 0 };
  #timer?: number;
  #saving = Promise.resolve();

  constructor({ id, story, shown, revision }: Kept) {
    this.id = id;
    this.story = $state.raw(story);
    this.shown = $state.raw(shown);
    this.revision = revision;
    this.#saved = story;
    this.#bases = [fingerprint(story)];
  }

  get isSaved(): boolean {
    return this.story === this.#saved;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  heading(step: Step | undefined): string {
    return step?.title.trim() || (this.shown.steps.find(({ id }) => id === step?.id)?.heading ?? "New step");
  }

  /** Makes one change. Changes to the same `field` in quick succession are undone together. */
  edit<T>(change: (story: Story) => T, field = ""): T {
    const story = structuredClone(this.story);
    const result = change(story);
    const goesOn = field && field === this.#typing.field && Date.now() - this.#typing.at < TYPING_MILLISECONDS;
    if (!goesOn) this.#past = [...this.#past.slice(1 - MOST_UNDONE), this.story];
    this.#future = [];
    this.#become(story, field);
    return result;
  }

  editStep(id: string, change: (step: Step) => unknown, field = ""): void {
    if (stepOf(this.story, id)) this.edit((story) => change(stepOf(story, id)!), field && `${id} ${field}`);
  }

  undo(): void {
    const story = this.#past.at(-1);
    if (!story) return;
    [this.#past, this.#future] = [this.#past.slice(0, -1), [...this.#future, this.story]];
    this.#become(story);
  }

  redo(): void {
    const story = this.#future.at(-1);
    if (!story) return;
    [this.#past, this.#future] = [[...this.#past, this.story], this.#future.slice(0, -1)];
    this.#become(story);
  }

  /** Saves now, after any save that is on its way. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    return (this.#saving = this.#saving.then(() => this.#send()));
  }

  /** Takes in what another tab has saved, if this one has nothing to lose by it. */
  async refresh(): Promise<void> {
    const revision = this.revision;
    const kept = this.isSaved && (await fetchStory(this.id).catch(() => undefined));
    if (kept && this.isSaved && revision === this.revision && kept.revision !== revision) this.#take(kept);
  }

  /** Takes over the edits that a tab left unsaved. */
  recover(kept: Kept): void {
    for (let found; this.isSaved && (found = foundBackup(this.id));) {
      const own = fingerprint(kept.story);
      if (fingerprint(found.story) !== own) {
        if (!found.bases.includes(own)) [this.conflict, this.#bases] = [{ theirs: kept }, found.bases];
        this.#past = [this.story];
        this.#become(found.story);
      }
      if (this.isBackedUp) found.drop();
      else break;
    }
  }

  /** Ends a conflict by saving this tab's story over the other, which Undo then brings back. */
  keepMine(): void {
    const theirs = this.conflict?.theirs;
    if (theirs) this.#past = [...this.#past, theirs.story];
    [this.revision, this.conflict] = [theirs?.revision, undefined];
    void this.save();
  }

  /** Ends a conflict by giving up this tab's story. */
  takeTheirs(): void {
    if (this.conflict?.theirs) this.#take(this.conflict.theirs);
    else [this.#saved, this.conflict] = [this.story, undefined];
    dropBackup(this.id);
  }

  /** The history goes too, since undoing into it would drop the other tab's work unseen. */
  #take({ story, shown, revision }: Kept): void {
    [this.story, this.#saved, this.shown, this.revision] = [story, story, shown, revision];
    [this.#past, this.#future, this.#bases] = [[], [], [fingerprint(story)]];
    this.conflict = this.problem = undefined;
  }

  #become(story: Story, field = ""): void {
    this.story = story;
    // Even a return to the saved story is sent, since a save may be on its way.
    this.#saved = undefined;
    this.#typing = { field, at: Date.now() };
    this.#backUp();
    this.#saveIn(SAVE_MILLISECONDS);
  }

  #backUp(): void {
    if (this.isSaved) dropBackup(this.id);
    this.isBackedUp = this.isSaved || backUp(this.id, { story: this.story, bases: this.#bases });
  }

  #saveIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.save(), milliseconds);
  }

  async #send(): Promise<void> {
    if (this.isSaved || this.conflict) return;
    const { id, story, revision } = this;
    const sent = fingerprint(story);
    if (!this.#bases.includes(sent)) this.#bases.push(sent);
    this.#backUp();
    try {
      const saved = await answer(api.POST("/api/stories/save", { body: { id, revision, story } }));
      [this.revision, this.shown, this.#saved, this.problem] = [saved.revision, saved.shown, story, undefined];
      this.#bases = [sent];
      this.#backUp();
    } catch (error) {
      if (error instanceof Fault && error.status === 409) await this.#compare();
      else this.#fail(error);
    }
  }

  /** The library's story may be our own, from a save whose answer was lost. */
  async #compare(): Promise<void> {
    try {
      const theirs = await fetchStory(this.id);
      if (this.#bases.includes(fingerprint(theirs.story))) {
        this.revision = theirs.revision;
        await this.#send();
      } else this.conflict = { theirs };
    } catch (error) {
      if (error instanceof Fault && error.status === 404) this.conflict = {};
      else this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.problem = messageOf(error);
    this.#saveIn(RETRY_MILLISECONDS);
  }
}

addEventListener("beforeunload", (event) => {
  if (Object.values(drafts).some((draft) => draft?.problem || !draft?.isBackedUp)) event.preventDefault();
});
