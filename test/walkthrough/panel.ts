import { waive } from "@xp-gate/core";
import { projectWithPanel } from "../support/project.js";
import { blocker, refuse, vote } from "../support/provider.js";
import { branchFrom, numbered } from "./repository.js";

export const WALKTHROUGH = ["--mode", "code-walkthrough"];
export const ROLES = ["architecture", "technical", "feasibility"];
export const SMALL_WINDOW = { seat: { context_tokens: 8192 } };

/** A branch off a `main` that holds `files`. `walk` reviews it, and adds the calls that this took to the result. */
export async function branchWithPanel(files, { script = undefined, config = {} } = {}) {
  const { project, provider } = await projectWithPanel(script, config);
  branchFrom(project, { ...files, "design.md": project.read("design.md") });
  async function walk(args = [], options = {}) {
    const earlier = provider.calls.length;
    const result = await project.review([...WALKTHROUGH, ...args], options);
    return { ...result, calls: provider.calls.slice(earlier) };
  }
  return { project, provider, walk };
}

/** The text under review in a call, without the context around it or the numbers of its lines. */
export const subjectOf = (call) =>
  /^<subject-(\w+)>\n([\s\S]*?)\n<\/subject-\1>$/m.exec(call.prompt)[2].replace(/^\d+:(?=[+ ])/gm, "");

/** All that one seat was given to review in these calls. */
export const readBy = (role, calls) => calls.flatMap((call) => (call.role === role ? subjectOf(call) : [])).join("\n");

/** A panel that blocks each of these quotes for as long as it can see it. */
export function objectingTo(...quotes) {
  return (call) => {
    const seen = quotes.filter((quote) => subjectOf(call).includes(quote));
    if (call.ballot.length > 0) return vote(call, seen.length > 0 ? "agree" : "resolved");
    const raises = call.role === "technical" && seen.length > 0;
    return raises ? refuse(seen.map((quote) => blocker(`Unsafe: ${quote}`, quote))) : undefined;
  };
}

/** New files whose lines all differ. */
export function manyFiles(count, lines) {
  const fileOf = (file) => [`src/f${file}.js`, numbered(lines, (at) => `record("file ${file}", "line ${at}");`)];
  return Object.fromEntries(Array.from({ length: count }, (_, file) => fileOf(file)));
}

/** Waives every blocker of a result, as a person at a terminal would. */
export function waiveAll(project, { failed_issues }) {
  const ids = failed_issues.map(({ id }) => id);
  return waive(project.root, { ids, reason: "Made up for a test" }, async () => true);
}
