import { Refusal } from "../../evidence/gate.js";
import { git } from "../../system/git.js";

/** What git hands a pre-push hook: the remote's name (or its URL again), its URL, and a line for each ref. */
export interface Push {
  remote: string;
  url: string;
  refs: string;
}

interface Update {
  /** The ref on the remote, the object that it will name, and the one that it names now. Null for none. */
  ref: string;
  pushed: string | null;
  present: string | null;
}

export type Tip = Omit<Update, "pushed"> & { commit: string };

/** The local ref is given as the user typed it and may hold spaces, so a line is read from its end. */
const REF_LINE = /^.+ ([0-9a-f]{40,64}) (\S+) ([0-9a-f]{40,64})$/;

export function updatesOf(refs: string): Update[] {
  const object = (id: string) => (/^0+$/.test(id) ? null : id);
  return refs.split(/\r?\n/).flatMap((line) => {
    if (!line.trim()) return [];
    const [, pushed, ref, present] = REF_LINE.exec(line.trim()) ?? [];
    if (pushed && ref && present) return { ref, pushed: object(pushed), present: object(present) };
    throw new Refusal(`This is not a line of git's pre-push input: ${line}`, "Pass git's standard input on unchanged.");
  });
}

/** The configured remotes that the push goes to. A push to a bare URL counts for every remote with that URL. */
export function remoteNames(root: string, { remote, url }: Push): string[] {
  const bare = (address = "") => address.replace(/(\.git)?\/*$/, "");
  const listed = [...git(root, ["remote", "--verbose"]).matchAll(/^([^\t]+)\t(.*) \((?:fetch|push)\)/gm)];
  const named = listed.some(([, name]) => name === remote);
  const same = listed.filter(([, name, address]) => (named ? name === remote : bare(address) === bare(url)));
  return [...new Set(same.flatMap(([, name]) => name ?? []))];
}

/** Each pushed ref with the commit behind it, through any annotated tags. A tag of a blob or a tree has none. */
export function withCommits(root: string, updates: Update[]): Tip[] {
  const names = updates.map(({ pushed }) => `${pushed}^{}\n`).join("");
  const objects = git(root, ["cat-file", "--batch-check"], names).split("\n");
  return updates.flatMap(({ ref, pushed, present }, at) => {
    const [commit = "", type] = objects[at]?.split(" ") ?? [];
    if (type === "missing")
      throw new Refusal(`${pushed}, pushed to ${ref}, is not in this repository`, "Run `git fsck`.");
    return type === "commit" ? { ref, commit, present } : [];
  });
}

/** Git names each note after the object that it is on. Anything else under `refs/notes/` is gated like code. */
export function holdsOnlyNotes(root: string, { ref, commit }: Tip): boolean {
  if (!ref.startsWith("refs/notes/")) return false;
  const paths = git(root, ["log", "--format=", "--name-only", "--no-show-signature", "--root", "-m", commit, "--"]);
  return paths.split("\n").every((path) => /^(?:[0-9a-f]{40,64})?$/.test(path.replaceAll("/", "")));
}
