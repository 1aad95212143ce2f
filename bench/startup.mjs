import { projectOf, WALKTHROUGH, XP_GATE } from "./project.mjs";
import { withCalls } from "./provider.mjs";
import { changeOf, design } from "./subjects.mjs";
import { ratio, targetTable, whole } from "./table.mjs";
import { median } from "./traffic.mjs";

const STARTS = 21;
/** As multiples of the time of `node -e 0`. */
const MOST_FOR_GATE = 2.5;
const MOST_FOR_UNCHANGED_REVIEW = 15;

/** A command's time over that of an empty Node, run by turns so that both meet the same load. */
async function overNode(what, most, project, command, options) {
  const [own, node] = [[], []];
  for (let turn = 0; turn < STARTS; turn++) {
    node.push((await project.run([process.execPath, "-e", "0"])).ms);
    own.push((await project.run(command, options)).ms);
  }
  const from = `${whole(median(own))} ms, ${whole(median(node))} ms`;
  return { what: `${what}, over \`node -e 0\``, value: median(own) / median(node), most, show: ratio, from };
}

async function unchanged(what, project, command) {
  await withCalls(() => project.run(command));
  const { calls, ...time } = await withCalls(() => overNode(what, MOST_FOR_UNCHANGED_REVIEW, project, command));
  return [{ what: `${what}: calls`, value: calls.length, most: 0, show: whole }, time];
}

export async function measureStartup() {
  const sprint = projectOf({ before: {}, after: { "design.md": design() } });
  const designRows = await unchanged("Unchanged design", sprint, [...XP_GATE, "review", "design.md"]);
  await sprint.run([...XP_GATE, "phase-transition", "3", "in_progress"]);
  const input = JSON.stringify({ cwd: sprint.root, tool_name: "Edit", tool_input: { file_path: "shop/order.py" } });
  const branch = projectOf(changeOf(5000));
  return targetTable([
    ...designRows,
    ...(await unchanged("Unchanged 5,000-line walkthrough", branch, WALKTHROUGH)),
    await overNode("`hook pre-tool-use`", MOST_FOR_GATE, sprint, [...XP_GATE, "hook", "pre-tool-use"], { input }),
    await overNode("`verify push`", MOST_FOR_GATE, branch, [...XP_GATE, "verify", "push"]),
  ]);
}
