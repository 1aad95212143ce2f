import { DelphiInputError } from "@xp-gate/core";
import * as z from "zod/mini";
import { type Api, collect, Outage, unlessRefused } from "./api.js";
import type { Comment, Forge, PullRequest, User } from "./forge.js";
import type { ForgeRepository } from "./targets.js";

const Account = z.object({ id: z.number(), username: z.string() });
/** A request whose source branch has no commit, or is gone, has no `sha`. */
const MergeRequest = z.object({
  iid: z.number(),
  web_url: z.string(),
  source_branch: z.string(),
  sha: z.nullable(z.string()),
});
const Whole = z.extend(MergeRequest, {
  title: z.string(),
  description: z.nullish(z.string()),
  author: z.nullable(Account),
  diff_refs: z.nullish(
    z.object({ base_sha: z.nullable(z.string()), start_sha: z.nullable(z.string()), head_sha: z.nullable(z.string()) }),
  ),
});
const Note = z.object({
  id: z.number(),
  type: z.nullish(z.string()),
  system: z.boolean(),
  body: z.string(),
  author: z.nullable(Account),
  created_at: z.string(),
  updated_at: z.string(),
  resolved_at: z.nullish(z.string()),
});
const Discussion = z.object({ id: z.string(), notes: z.tuple([Note], Note) });
const Member = z.object({ access_level: z.number() });

const DEVELOPER = 30;

function requestOf({ iid, web_url, source_branch }: z.infer<typeof MergeRequest>, head: string): PullRequest {
  return { number: iid, url: web_url, branch: source_branch, head };
}

function userOf(account: z.infer<typeof Account> | null): User | null {
  return account && { id: account.id, name: account.username };
}

/** Resolving a thread updates its notes too, and the times of one action can differ by milliseconds. */
function isEdited({ created_at, updated_at, resolved_at }: z.infer<typeof Note>): boolean {
  return Date.parse(updated_at) - Math.max(Date.parse(created_at), Date.parse(resolved_at ?? created_at)) > 1000;
}

export function gitlab(api: Api, { repository }: ForgeRepository): Forge {
  const project = `/projects/${encodeURIComponent(repository)}`;
  return {
    async *openRequests() {
      for await (const found of api.list(`${project}/merge_requests?state=opened`, MergeRequest)) {
        if (found.sha) yield requestOf(found, found.sha);
      }
    },
    async conversation(number) {
      const path = `${project}/merge_requests/${number}`;
      const { diff_refs, ...found } = await api.read(path, Whole);
      if (!found.sha) throw new DelphiInputError(`${found.web_url} has no commit. Push one to its source branch.`);
      // GitLab makes the diff in the background, after the request is opened or pushed to.
      if (diff_refs?.head_sha !== found.sha || !diff_refs.base_sha) {
        throw new Outage(`The diff of ${found.web_url} is not ready yet.`);
      }
      const urlOf = ({ id }: z.infer<typeof Note>) => `${found.web_url}#note_${id}`;
      const commentsIn = ({ id: thread, notes }: z.infer<typeof Discussion>): Comment[] =>
        notes
          .filter(({ system }) => !system)
          .map((note) => ({
            id: String(note.id),
            body: note.body,
            url: urlOf(note),
            author: userOf(note.author),
            createdAt: Date.parse(note.created_at),
            isEdited: isEdited(note),
            thread,
            startsInlineThread: note === notes[0] && note.type === "DiffNote",
          }));
      return {
        request: requestOf(found, found.sha),
        title: found.title,
        description: found.description ?? "",
        author: userOf(found.author),
        mergeBase: diff_refs.base_sha,
        accountId: async () => (await api.read("/user", Account)).id,
        isJobAccount: () => false,
        mayWrite: ({ id }) =>
          unlessRefused(api.read(`${project}/members/all/${id}`, Member).then((one) => one.access_level >= DEVELOPER)),
        comments: async () => (await collect(api.list(`${path}/discussions`, Discussion))).flatMap(commentsIn),
        suggestionLabel: (lineCount) => `suggestion:-0+${lineCount - 1}`,
        addGeneral: (body) => api.write("POST", `${path}/notes`, { body }),
        editGeneral: ({ id }, body) => api.write("PUT", `${path}/notes/${id}`, { body }),
        async addInline([{ path: new_path, oldPath: old_path, line, oldLine }], body) {
          const lines = { new_line: line ?? undefined, old_line: oldLine ?? undefined };
          const position = { position_type: "text", ...diff_refs, new_path, old_path, ...lines };
          return urlOf((await api.write("POST", `${path}/discussions`, { body, position }, Discussion)).notes[0]);
        },
        editInline: ({ id, thread }, body) => api.write("PUT", `${path}/discussions/${thread}/notes/${id}`, { body }),
        addReply: ({ thread }, body) => api.write("POST", `${path}/discussions/${thread}/notes`, { body }),
        setResolved: ({ thread }, resolved) => api.write("PUT", `${path}/discussions/${thread}`, { resolved }),
      };
    },
  };
}
