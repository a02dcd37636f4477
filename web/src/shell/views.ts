/** Every view of the app. All are in one script, so a server that stops leaves none half loaded. */
import type { Component } from "svelte";
import Editor from "../editor/Editor.svelte";
import Stories from "../editor/Stories.svelte";
import Entities from "../entities/Entities.svelte";
import Entity from "../entities/Entity.svelte";
import Review from "../entities/Review.svelte";
import Topic from "../entities/Topic.svelte";
import Findings from "../findings/Findings.svelte";
import Library from "../library/Library.svelte";
import Play from "../player/Play.svelte";
import Saved from "../player/Saved.svelte";
import Document from "../reading/Document.svelte";
import Versions from "../reading/Versions.svelte";
import Schema from "../scripts/Schema.svelte";
import Scripts from "../scripts/Scripts.svelte";

interface View {
  /** Its group, if it has one, is passed to the view as `id`. */
  path: RegExp;
  /** The path of its entry in the menu. */
  section: string;
  Page: Component<{ id: string }> | Component;
}

/** A phone shows no more of a name than fits. */
export const sections = [
  { path: "/", name: "Library" },
  { path: "/entities", name: "People", rest: " and places" },
  { path: "/findings", name: "Findings" },
  { path: "/stories", name: "Stories" },
  { path: "/play", name: "Play" },
  { path: "/scripts", name: "Scripts" },
];

const views: View[] = [
  // The library and reading
  { path: /^\/$/, section: "/", Page: Library },
  { path: /^\/chronology$/, section: "/", Page: Topic },
  { path: /^\/documents\/(\d+)$/, section: "/", Page: Document },
  { path: /^\/documents\/(\d+)\/versions$/, section: "/", Page: Versions },

  // People and places, and scripts
  { path: /^\/entities$/, section: "/entities", Page: Entities },
  { path: /^\/entities\/(\d+)$/, section: "/entities", Page: Entity },
  { path: /^\/review$/, section: "/entities", Page: Review },
  { path: /^\/scripts$/, section: "/scripts", Page: Scripts },
  { path: /^\/scripts\/(\d+)$/, section: "/scripts", Page: Schema },

  // Findings, and the story editor
  { path: /^\/findings$/, section: "/findings", Page: Findings },
  { path: /^\/stories$/, section: "/stories", Page: Stories },
  { path: /^\/stories\/([^/]+)$/, section: "/stories", Page: Editor },

  // The story player
  { path: /^\/play$/, section: "/play", Page: Play },
  { path: /^\/play\/([^/]+)$/, section: "/play", Page: Saved },
];

/** The view at a path, with the id that the path names. */
export function viewAt(path: string): (View & { id: string }) | undefined {
  const view = views.find((view) => view.path.test(path));
  try {
    return view && { ...view, id: decodeURIComponent(view.path.exec(path)?.[1] ?? "") };
  } catch {
    // An address that was cut off inside a character.
    return undefined;
  }
}
