import { DelphiInputError, messageOf } from "../../errors.js";
import { defaultTip, remoteBranches } from "../push/remotes.js";
import { localTips, readPushSettings, remotesIn } from "./destination.js";
import { askGit } from "./git-stream.js";

/** Someone else's work, which is not checked out. */
export interface Colleague {
  head: string;
  branch: string;
  /** The tip of the default branch, if one is known. */
  target?: string;
}

/** The commit that a user's word names, if it names just one. */
export async function commitNamed(root: string, name: string): Promise<string | undefined> {
  if (/^-|[\0\r\n]/.test(name)) return undefined;
  const answer = await askGit(root, ["cat-file", "--batch-check"], { input: `${name}^{commit}\n`, allow: 128 });
  return /^(\w+) commit \d+$/.exec(answer)?.[1];
}

/** A fork's requests and default branch are its upstream's. */
const byPrecedence = (remotes: string[]) =>
  [...new Set(["upstream", "origin", ...remotes])].filter((name) => remotes.includes(name));

export async function branchNamed(root: string, name: string): Promise<Colleague> {
  const settings = await readPushSettings(root);
  const remotes = byPrecedence(remotesIn(settings));
  let head: string | undefined;
  for (const spelling of [name, ...remotes.map((remote) => `${remote}/${name}`)])
    head ??= await commitNamed(root, spelling);
  if (!head) {
    throw new DelphiInputError(
      `--head ${JSON.stringify(name)} names no commit in ${root}. Run \`git fetch\`, or give one branch, tag or commit id.`,
    );
  }
  const short = name.replace(/^refs\/(heads|remotes)\//, "");
  const remote = remotes.find((one) => short.startsWith(`${one}/`));
  const fetched = remoteBranches(root);
  const targets = remotes.flatMap((one) => defaultTip(fetched, one));
  const [target] = targets.length > 0 ? targets : await localTips(root, settings, head, "");
  return { head, branch: remote ? short.slice(remote.length + 1) : short, target };
}

/**
 * Fetches a pull or merge request, and the default branch as it is now. No ref is written: the push gate would take the
 * commits of a remote-tracking branch as read.
 */
export async function requestNumbered(root: string, number: number): Promise<Colleague> {
  const remotes = byPrecedence(remotesIn(await readPushSettings(root)));
  const refs = [`refs/pull/${number}/head`, `refs/merge-requests/${number}/head`];
  const ask = (remote: string, args: string[]) =>
    askGit(root, args).catch((error) => {
      const cause = messageOf(error).replace(/\/\/[^/\s@]+@/g, "//");
      throw new DelphiInputError(
        `--pr ${number} could not reach the remote ${remote}. Check that \`git fetch\` works. ${cause}`,
      );
    });
  for (const remote of remotes) {
    const listed = await ask(remote, ["ls-remote", "--", remote, "HEAD", ...refs]);
    const ids = new Map(listed.split("\n").map((line) => line.split("\t").reverse() as [string, string]));
    const ref = refs.find((name) => ids.has(name));
    if (!ref) continue;
    const flags = ["--quiet", "--no-tags", "--no-write-fetch-head", "--refmap=", "--no-recurse-submodules"];
    await ask(remote, ["fetch", ...flags, "--", remote, ref, ...(ids.has("HEAD") ? ["HEAD"] : [])]);
    const target = ids.get("HEAD") ?? defaultTip(remoteBranches(root), remote)[0];
    return { head: ids.get(ref) ?? "", branch: `pull/${number}`, target };
  }
  throw new DelphiInputError(
    remotes.length === 0
      ? `--pr ${number} needs a remote to fetch from, and ${root} has none. Add one with \`git remote add origin URL\`.`
      : `There is no pull or merge request ${number} on ${remotes.join(" or ")}. Check the number, or fetch the branch and use --head.`,
  );
}
