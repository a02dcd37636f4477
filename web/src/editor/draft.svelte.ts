/** A story that is being edited: its history, its dates as they were typed, and whether it is published. */
import { answer, api, hasStatus, messageOf, type Types } from "../api/client";
import { Autosave, autosaves, type Kept } from "../state/autosave.svelte";
import { fingerprint } from "../state/fingerprint";
import { newStory, reachable, routeOf, stepOf, type Step, type Story } from "../stories/steps";

/** A story, with the dates that were entered for its steps and that the server has yet to read. */
type Edited = { story: Story; dates?: Record<string, string> };
type KeptStory = Kept<Edited> & { shown?: Types["ShownStory"] };

const TYPING_MILLISECONDS = 1500;
const MOST_UNDONE = 200;

async function fetchStory(id: string): Promise<KeptStory> {
  const { story, shown, revision } = await answer(api.GET("/api/stories/open", { params: { query: { id } } }));
  return { value: { story }, shown, revision };
}

const opening: Record<string, Promise<Draft> | undefined> = Object.create(null);

/** This tab's one draft of a story, with any edits that a closed tab left. */
export function openDraft(id: string): Promise<Draft> {
  return (opening[id] ??= open(id).finally(() => delete opening[id]));
}

async function open(id: string): Promise<Draft> {
  const name = JSON.stringify(id);
  const known = autosaves.get(name) as Draft | undefined;
  if (known && !known.isSaved) return known;
  let [kept, missing]: [KeptStory?, unknown?] = [];
  try {
    kept = await fetchStory(id);
  } catch (error) {
    if (known && hasStatus(error, 0)) return known;
    if (!hasStatus(error, 404)) throw error;
    missing = error;
  }
  const isCurrent = known && kept && known.revision === kept.revision;
  const draft = isCurrent ? known : new Draft(id, kept ?? { value: { story: newStory("") }, revision: undefined });
  await draft.recover(kept);
  if (!kept && draft.isSaved) throw missing;
  autosaves.set(name, draft);
  return draft;
}

export class Draft extends Autosave<Edited, KeptStory> {
  readonly id: string;
  /** The words for the story as it was last saved. */
  shown = $state.raw<Types["ShownStory"]>();
  /** As the library has it. Only `publish` changes it: no edit, undo, backup or conflict does. */
  isPublished = $state(false);
  /** The last date that was entered and is none. */
  refusedDate = $state.raw<{ step: string; problem: string }>();
  /** Whether a date is being typed. It is saved only once it is entered, since most of its beginnings are dates too. */
  isTypingDate = $state(false);
  /** The steps that no reader can get to. */
  readonly cutOff = $derived.by(() => {
    const reached = reachable(this.story);
    return this.story.steps.filter(({ id }) => !reached.has(id));
  });
  #past = $state.raw<Edited[]>([]);
  #future = $state.raw<Edited[]>([]);
  /** The route as it was when its ways were last measured. */
  #measured: string;
  #typing = { field: "", at: 0 };

  constructor(id: string, kept: KeptStory) {
    super(JSON.stringify(id), kept);
    [this.id, this.shown, this.isPublished] = [id, kept.shown, kept.value.story.published];
    this.#measured = routeOf(kept.value.story);
  }

  get story(): Story {
    return this.value.story;
  }

  get title(): string {
    return this.story.title;
  }

  get address(): string {
    return `/stories/${encodeURIComponent(this.id)}`;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  heading(step: Step | undefined): string {
    return step?.title.trim() || (this.shown?.steps.find(({ id }) => id === step?.id)?.heading ?? "New step");
  }

  /** Makes one change. Changes to the same `field` in quick succession are undone together. */
  edit<T>(change: (story: Story) => T, field = ""): T {
    const story = structuredClone(this.story);
    const result = change(story);
    // A new step may get the id of one that was removed.
    const dates = Object.entries(this.value.dates ?? {}).filter(([id]) => stepOf(story, id));
    this.#record(edited(story, dates), field);
    return result;
  }

  editStep(id: string, change: (step: Step) => unknown, field = ""): void {
    if (stepOf(this.story, id)) this.edit((story) => change(stepOf(story, id)!), field && `${id} ${field}`);
  }

  /** A step's date as it was entered, while the server has not read it. */
  enteredDate(id: string): string | undefined {
    return Object.entries(this.value.dates ?? {}).find(([step]) => step === id)?.[1];
  }

  enterDate(id: string, text: string): void {
    this.refusedDate = undefined;
    this.#record({ story: this.story, dates: { ...this.value.dates, [id]: text.trim() } });
    void this.save();
  }

  undo(): void {
    const value = this.#past.at(-1);
    if (!value) return;
    [this.#past, this.#future] = [this.#past.slice(0, -1), [...this.#future, this.value]];
    this.#become(value);
  }

  redo(): void {
    const value = this.#future.at(-1);
    if (!value) return;
    [this.#past, this.#future] = [[...this.#past, this.value], this.#future.slice(0, -1)];
    this.#become(value);
  }

  /** Saves the story as published or as a draft, and tells whether that was done. It is never done later. */
  publish(published: boolean): Promise<boolean> {
    return this.inTurn(() => this.send((value) => this.store(value, published)));
  }

  override async recover(kept?: KeptStory): Promise<void> {
    await super.recover(kept);
    if (kept && !this.isSaved) this.#past = [kept.value];
  }

  /** Undo then brings the other story back. */
  override keepMine(): void {
    const theirs = this.conflict?.theirs;
    if (theirs) this.#past = [...this.#past, theirs.value];
    else this.isPublished = false;
    super.keepMine();
  }

  /** The history goes too, since undoing into it would drop the other tab's work unseen. */
  protected override take(kept: KeptStory): void {
    super.take(kept);
    [this.shown, this.#past, this.#future] = [kept.shown, [], []];
    this.#measured = routeOf(kept.value.story);
  }

  protected fingerprint({ story, dates }: Edited): string {
    return fingerprint({ ...story, published: false, dates });
  }

  protected async fetch(): Promise<KeptStory> {
    const kept = await fetchStory(this.id);
    this.isPublished = kept.value.story.published;
    return kept;
  }

  protected async store({ story }: Edited, published = this.isPublished): Promise<number> {
    const body = { id: this.id, revision: this.revision, story: { ...story, published } };
    const { shown, revision } = await answer(api.POST("/api/stories/save", { body }));
    [this.shown, this.isPublished] = [shown, published];
    return revision;
  }

  protected override async complete(): Promise<void> {
    while (this.value.dates || routeOf(this.story) !== this.#measured) {
      await (this.value.dates ? this.#readDate(...Object.entries(this.value.dates)[0]) : this.#measure());
    }
  }

  async #measure(): Promise<void> {
    const route = routeOf(this.story);
    const measured = route ? await answer(api.POST("/api/stories/measure", { body: this.story })) : undefined;
    if (routeOf(this.story) !== route) return;
    const steps = this.story.steps.map((step) => ({ ...step, leg: measured && stepOf(measured, step.id)?.leg }));
    if (measured) this.change({ ...this.value, story: { ...this.story, steps } });
    this.#measured = routeOf(this.story);
  }

  async #readDate(id: string, text: string): Promise<void> {
    let date: Step["date"] | undefined;
    try {
      date = text ? await answer(api.GET("/api/stories/date", { params: { query: { text } } })) : null;
    } catch (error) {
      if (!hasStatus(error, 400, 414, 422)) throw error;
      this.refusedDate = { step: id, problem: messageOf(error) };
    }
    if (this.enteredDate(id) !== text) return;
    const steps = this.story.steps.map((step) => (step.id === id && date !== undefined ? { ...step, date } : step));
    const others = Object.entries(this.value.dates ?? {}).filter(([step]) => step !== id);
    this.change(edited({ ...this.story, steps }, others));
    // What was refused is nothing to undo.
    const last = this.#past.at(-1);
    if (last && this.fingerprint(last) === this.fingerprint(this.value)) this.#past = this.#past.slice(0, -1);
  }

  #record(value: Edited, field = ""): void {
    const goesOn = field && field === this.#typing.field && Date.now() - this.#typing.at < TYPING_MILLISECONDS;
    if (!goesOn) this.#past = [...this.#past.slice(1 - MOST_UNDONE), this.value];
    this.#future = [];
    this.#become(value, field);
  }

  #become(value: Edited, field = ""): void {
    this.#typing = { field, at: Date.now() };
    this.change(value);
  }
}

function edited(story: Story, dates: [string, string][]): Edited {
  return dates.length > 0 ? { story, dates: Object.fromEntries(dates) } : { story };
}
