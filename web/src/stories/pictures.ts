import { link } from "../state/router.svelte";

export function pictureAddress({ id }: { id: string }): string {
  return link("/api/pictures/file", { id });
}
