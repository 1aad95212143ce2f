import * as z from "zod/mini";
import { anyIgnoreMatcher } from "../subject/change/globs.js";
import type { Store } from "./folder.js";

/** The `ignore` lists that a person has accepted in this repository, though the base's config lacks them. */

const FILE = "accepted-ignores.json";
const Accepted = z.object({ format: z.literal(1), lists: z.array(z.array(z.string())) });

const acceptedLists = (store: Store) => store.read(FILE, Accepted)?.lists ?? [];

export async function unacceptedAmong(store: Store, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const isAccepted = await anyIgnoreMatcher(acceptedLists(store));
  return paths.filter((path) => !isAccepted(path));
}

export function acceptIgnores(store: Store, lists: string[][]): void {
  const all = [...acceptedLists(store), ...lists].filter((list) => list.length > 0);
  store.write(FILE, `${JSON.stringify({ format: 1, lists: all }, null, 2)}\n`);
}
