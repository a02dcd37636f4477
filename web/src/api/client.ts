/** Typed calls to the server. `schema.d.ts` comes from `npm run types`. */
import createClient from "openapi-fetch";
import { connection } from "./connection.svelte";
import type { components, paths } from "./schema";

export type Types = components["schemas"];

export const NO_ANSWER = "Taleweft does not answer. Is it still running?";

/** A `top` that leaves nothing out. */
export const ALL = 2 ** 31;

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

/** Whether a call failed with one of these statuses. */
export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof Fault && statuses.includes(error.status);
}

/** Whether a call may succeed if it is only made again: the server is away or busy, or a proxy cannot reach it. */
export function isPassing(error: unknown): boolean {
  return hasStatus(error, 0, 502, 503, 504);
}

/** Throws the fault of a request that got no answer, unless it was given up. */
export function unanswered(error: unknown): never {
  if (error instanceof DOMException && error.name === "AbortError") throw error;
  connection.lose();
  throw new Fault(NO_ANSWER, 0);
}

/** The answer of a call, as in `await answer(api.GET("/api/jobs"))`. Throws a `Fault`. */
export async function answer<T>(call: Promise<{ data?: T; error?: Types["Fault"]; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch(unanswered);
  if (response.status === 502) unanswered(error);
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
