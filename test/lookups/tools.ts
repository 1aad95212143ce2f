import { lookUpsIn } from "../../packages/core/src/seat/lookups.js";
import { snapshotOf } from "../../packages/core/src/subject/snapshot/snapshot.js";
import { workTreeOf } from "../../packages/core/src/subject/snapshot/work-tree.js";
import { repository } from "../walkthrough/repository.js";

export const callOf = (name, given) => ({
  id: "1",
  name,
  arguments: typeof given === "string" ? given : JSON.stringify(given),
});

/** The tools on a project's work tree, or on `contents`. */
export async function toolsOn(project, hidden = {}, contents = undefined) {
  const from = contents ?? (await workTreeOf(project.root, ["design.md"]));
  const snapshot = await snapshotOf(project.root, from, { patterns: [], paths: [], keys: [], ...hidden });
  const lookUps = lookUpsIn(snapshot, 6);
  const call = async (name, given, room = 50_000) => {
    const [{ text }] = await lookUps.run([callOf(name, given)], room);
    return text.replace(/<\/?lookup-\w+>\n?/g, "").trim();
  };
  return {
    ...lookUps,
    snapshot,
    call,
    read: (path, more = {}) => call("read_file", { path, ...more }),
    search: (pattern, path = undefined) => call("search", { pattern, path, context: 0 }),
    list: (path = undefined) => call("list_files", { path }),
  };
}

export function projectWith(files) {
  const project = repository();
  project.commit(files);
  return project;
}
