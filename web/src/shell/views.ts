/** Every view of the app. Each is loaded when it is first shown. */
import type { Component } from "svelte";

export interface View {
  /** Its group, if it has one, is passed to the view as `id`. */
  path: RegExp;
  /** The path of its entry in the menu. */
  section: string;
  load: () => Promise<{ default: Component<{ id: string }> | Component }>;
}

export const sections = [
  { path: "/", name: "Library" },
  { path: "/entities", name: "People and places" },
  { path: "/scripts", name: "Scripts" },
  { path: "/stories", name: "Stories" },
  { path: "/play", name: "Play" },
];

export const views: View[] = [
  // The library and reading
  { path: /^\/$/, section: "/", load: () => import("../library/Library.svelte") },
  { path: /^\/documents\/(\d+)$/, section: "/", load: () => import("../reading/Document.svelte") },

  // People and places, and scripts
  { path: /^\/entities$/, section: "/entities", load: () => import("../entities/Entities.svelte") },
  { path: /^\/entities\/(\d+)$/, section: "/entities", load: () => import("../entities/Entity.svelte") },
  { path: /^\/scripts$/, section: "/scripts", load: () => import("../scripts/Scripts.svelte") },
  { path: /^\/scripts\/(\d+)$/, section: "/scripts", load: () => import("../scripts/Schema.svelte") },

  // The story editor
  { path: /^\/stories$/, section: "/stories", load: () => import("../editor/Stories.svelte") },
  { path: /^\/stories\/([^/]+)$/, section: "/stories", load: () => import("../editor/Editor.svelte") },

  // The story player
  { path: /^\/play$/, section: "/play", load: () => import("../player/Play.svelte") },
  { path: /^\/play\/([^/]+)$/, section: "/play", load: () => import("../player/Saved.svelte") },
];
