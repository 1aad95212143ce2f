import * as z from "zod/mini";
import { type Api, unlessRefused } from "./api.js";
import type { Comment, PullRequest, RequestReader, User } from "./forge.js";

// What GitHub's API says of requests, comments and rights. Gitea's is modelled on it, and says the same.

export const Account = z.object({ id: z.number(), login: z.string() });

export const Pull = z.object({
  number: z.number(),
  html_url: z.string(),
  title: z.string(),
  body: z.nullish(z.string()),
  user: z.nullable(Account),
  head: z.object({ ref: z.string(), sha: z.string() }),
  base: z.object({ sha: z.string() }),
});

/** A deleted account leaves its comments with no user. */
export const Posted = z.object({
  id: z.number(),
  body: z.string(),
  html_url: z.string(),
  user: z.nullable(Account),
  created_at: z.string(),
  updated_at: z.string(),
});

function userOf(account: z.infer<typeof Account> | null): User | null {
  return account && { id: account.id, name: account.login };
}

export function requestOf({ number, html_url, head }: z.infer<typeof Pull>): PullRequest {
  return { number, url: html_url, branch: head.ref, head: head.sha };
}

export function factsOf(
  pull: z.infer<typeof Pull>,
): Pick<RequestReader, "request" | "title" | "description" | "author"> {
  return { request: requestOf(pull), title: pull.title, description: pull.body ?? "", author: userOf(pull.user) };
}

export function commentOf({ id, body, html_url, user, created_at, updated_at }: z.infer<typeof Posted>): Comment {
  const times = { createdAt: Date.parse(created_at), isEdited: updated_at !== created_at };
  return { id: String(id), body, url: html_url, author: userOf(user), ...times, startsInlineThread: false };
}

/** GitHub gives a maintainer's role as `write`. */
export const isWriting = (permission = "") => ["write", "admin", "owner"].includes(permission);

export function hasWritePermission(api: Api, repo: string, { name }: User): Promise<boolean | undefined> {
  const path = `${repo}/collaborators/${encodeURIComponent(name)}/permission`;
  const asked = api.read(path, z.object({ permission: z.string() }));
  return unlessRefused(asked.then(({ permission }) => isWriting(permission)));
}
