import { verifyPush } from "@xp-gate/core/gates";
import { describe, expect, test } from "vitest";
import { gatedProject, OPEN } from "../gates/evidence.js";
import { DESIGN } from "../support/project.js";
import { blocker, fail, lookUp, refuse, vote } from "../support/provider.js";
import { pushedProject } from "./pushed-project.js";

/** An approval is of what the seats read. */

const LIBRARY = { "lib.js": "export function oldName() {}\n", "use.js": "start();\n" };
const CALLER = { "use.js": "start();\noldName();\n" };

/** Seats that search for callers of the old name, and object to any that they find. */
function searching(call) {
  if (call.ballot.length > 0) return vote(call, "agree");
  if (call.turn === 0) return lookUp(["search", { pattern: "oldName" }], ["read_file", { path: "use.js" }]);
  if (call.results[0].includes("use.js")) return refuse([blocker("A caller is left", "export function newName() {}")]);
  return undefined;
}

async function renamed(files = {}) {
  const pushed = await pushedProject({}, { ...LIBRARY, ...files });
  const { project, provider } = pushed;
  project.commit({ "lib.js": "export function newName() {}\n" });
  provider.script = searching;
  function rebaseOnto(files) {
    project.git("switch", "main");
    project.commit(files);
    project.git("push", "origin", "main");
    project.git("rebase", "main", "work");
  }
  return { ...pushed, rebaseOnto };
}

describe("a rebase", () => {
  test("that changes nothing that the seats read is free", async () => {
    const { walk, rebaseOnto, gate } = await renamed();
    await walk();
    rebaseOnto({ "other.js": "other();\n" });
    expect(await walk()).toMatchObject({ code: 0, reused: true, calls: [] });
    expect(await gate(["work"])).toEqual(OPEN);
  });

  test("onto a new caller is put to the seats, who are told which look-up finds something else", async () => {
    const { walk, rebaseOnto, gate } = await renamed();
    const first = await walk();
    rebaseOnto(CALLER);
    const second = await walk();
    expect(second).toMatchObject({
      verdict: "REQUEST_CHANGES",
      continues: first.id,
      rounds: [{ round: 2 }],
    });
    expect(second.calls[0].prompt).toMatch(/search .*oldName.* now finds something else/);
    expect((await gate(["work"])).ok).toBe(false);
  });

  test("is checked against the look-ups of the review that an approval continued, too", async () => {
    const { project, provider, walk, rebaseOnto } = await renamed();
    await walk();
    project.commit({ "more.js": "more();\n" });
    provider.script = () => undefined;
    expect((await walk()).code).toBe(0);
    rebaseOnto(CALLER);
    expect((await walk()).reused).toBe(false);
  });

  test("between a stop and its resumption earns no approval from the old results", async () => {
    const { provider, walk, rebaseOnto, root } = await renamed();
    provider.script = (call) => (call.role === "feasibility" ? fail(call, 401, "No key") : searching(call));
    expect((await walk()).verdict).toBe("PROCESS_BLOCK");
    rebaseOnto(CALLER);
    provider.script = (call) => (call.role === "feasibility" && call.round === 1 ? undefined : searching(call));
    expect((await walk()).verdict).toBe("REQUEST_CHANGES");
    expect(verifyPush(root).ok).toBe(false);
  });

  test("onto new rules is put to the seats", async () => {
    const { provider, walk, rebaseOnto } = await renamed({ "AGENTS.md": "Be brief.\n" });
    provider.script = () => undefined;
    await walk();
    rebaseOnto({ "AGENTS.md": "Never rename an export.\n" });
    const { reused, calls } = await walk();
    expect([reused, calls[0].round]).toEqual([false, 2]);
    expect(calls[0].messages.at(-1).text).toContain("AGENTS.md");
  });

  test("that changes the function around a hunk is put to the seats", async () => {
    const body = (first, last) => ({
      "f.js": `function f() {\n  ${first}();\n${"  step();\n".repeat(6)}  ${last}();\n}\n`,
    });
    const { project, provider, walk, rebaseOnto } = await renamed(body("lock", "read"));
    project.commit(body("lock", "write"));
    provider.script = () => undefined;
    await walk();
    rebaseOnto(body("log", "read"));
    expect((await walk()).reused).toBe(false);
  });
});

test("one more line on an approved change does not argue its withdrawn findings again", async () => {
  const { project, provider, walk } = await pushedProject();
  project.commit({ "a.js": "first();\n" });
  provider.script = (call) =>
    call.round === 1 && call.role === "technical" ? refuse([blocker("A false alarm", "first();")]) : undefined;
  const first = await walk();
  expect(first).toMatchObject({ code: 0, findings: [{ status: "withdrawn" }] });
  project.commit({ "a.js": "first();\nsecond();\n" });
  const second = await walk();
  expect(second).toMatchObject({ code: 0, continues: first.id, findings: [{ status: "withdrawn" }] });
  expect(second.calls.map(({ round, ballot }) => [round, ballot.length])).toEqual(Array(3).fill([2, 0]));
  expect(second.calls[0].prompt).toMatch(/"from":"\+second\(\);"[\s\S]*"withdrawn":"A false alarm"/);

  // Once it is pushed, the next commit is new work.
  project.git("push", "origin", "work");
  project.commit({ "a.js": "first();\nsecond();\nthird();\n" });
  provider.script = () => undefined;
  expect(await walk()).toMatchObject({ continues: null, rounds: [{ round: 1 }] });
});

test.for([
  [
    "other requirements",
    "The approved requirements",
    ({ approved }) => approved(["--mode", "requirements", "--text", "Nobody signs in: all pages are public."]),
  ],
  [
    "a changed linked document",
    "api.md",
    ({ project }) => project.write("api.md", "# API\n\nEvery call is anonymous.\n"),
  ],
  ["new rules", "AGENTS.md", ({ project }) => project.commit({ "AGENTS.md": "Keep no session.\n" })],
])("a design is not approved again, unread, against %s", async ([, told, change]) => {
  const gated = await gatedProject();
  const { project, provider, approved } = gated;
  project.commit({
    "api.md": "# API\n\nEvery call has a token.\n",
    "design.md": `${DESIGN}\nSee [the API](api.md).\n`,
  });
  await approved(["--mode", "requirements", "--text", "A user signs in with a password."]);
  const first = await approved(["design.md"]);
  expect((await approved(["design.md"])).reused).toBe(true);
  await change(gated);
  expect(await approved(["design.md"])).toMatchObject({ reused: false, continues: first.id, rounds: [{ round: 2 }] });
  expect(provider.calls.at(-2).messages.at(-1).text).toContain(told);
  expect((await approved(["design.md"])).reused).toBe(true);
});
