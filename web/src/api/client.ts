/** Typed calls to the server. `schema.d.ts` comes from `npm run types`. */
import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Types = components["schemas"];

export const NO_ANSWER = "Taleweft does not answer. Is it still running?";

export const api = createClient<paths>();

/** A failed call. Its status is 0 if the server could not be reached. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The answer of a call, as in `await answer(api.GET("/api/jobs"))`. Throws a `Fault`. */
export async function answer<T>(call: Promise<{ data?: T; error?: Types["Fault"]; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new Fault(NO_ANSWER, 0);
  });
  if (!response.ok)
    throw new Fault(
      error?.message?.replace(/^in the (query|request's JSON): /, "") ?? response.statusText,
      response.status,
    );
  return data as T;
}

/** The options that send a file as the body of an upload. */
export function asUpload(file: Blob): { body: string; bodySerializer: () => Blob } {
  return { body: "", bodySerializer: () => file };
}

/** What was thrown, as a sentence. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1);
}
