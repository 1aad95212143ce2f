import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, scratchFolder, scratchProject } from "../../../../test/support/project.js";
import { keptCopy } from "../evidence/kept-copy.js";
import { keptApprovals } from "../modes/walkthrough/kept-approvals.js";
import { review } from "../review/review.js";
import { ROLES } from "../terms.js";
import { unacceptedAmong } from "./accepted-ignores.js";
import { openStore } from "./folder.js";
import { prepareStore } from "./migrations/migrate.js";
import { readIndex } from "./review-index.js";
import { listReviews } from "./reviews.js";
import { turnsIn } from "./turns.js";

const fixtureOf = (format) => join(REPOSITORY, `test/fixtures/reviews-${format}`);
const stored = (format, ...path) => JSON.parse(readFileSync(join(fixtureOf(format), ...path), "utf8"));

/** All of an older record but the hashes and samples by which that version guessed at a text. */
function contentOf(older) {
  const { format, rulings, marks, reading, earlier_branches, ...kept } = JSON.parse(
    JSON.stringify(older).replaceAll('"pieces":', '"chunks":'),
  );
  return kept;
}

test.for([
  [1, "outside git", () => scratchFolder()],
  [1, "in git", () => scratchProject().root],
  [2, "outside git", () => scratchFolder()],
  [2, "in git", () => scratchProject().root],
])("records, turns and approvals of format %i open whole %s", async ([format, , folder]) => {
  const root = folder();
  cpSync(fixtureOf(format), join(root, ".xp-gate/reviews"), { recursive: true });
  expect(() => readIndex(root)).toThrow(/have yet to be moved/);
  await prepareStore(root);
  const docket = stored(format, "docket.json").entries;
  expect(readIndex(root)).toMatchObject(
    docket.map(({ id, verdict, subject, branch }) => ({ id, verdict, subject, branch })),
  );
  expect(listReviews(root).reverse()).toMatchObject(
    docket.map(({ id }) => contentOf(stored(format, id, "record.json"))),
  );

  const names = readdirSync(join(fixtureOf(format), "answers"));
  expect(names.length).toBeGreaterThan(1);
  expect(names.map((name) => turnsIn(openStore(root)).read(name.replace(".json", "")))).toEqual(
    names.map((name) => stored(format, "answers", name)),
  );
  const approvals = join(fixtureOf(format), "approvals");
  expect(keptApprovals(root)).toMatchObject(
    (existsSync(approvals) ? readdirSync(approvals) : []).map((name) => stored(format, "approvals", name)),
  );
});

test("a store of format 3 opens whole, and its index can be made again from the records", async () => {
  const { root } = scratchProject();
  cpSync(fixtureOf(3), join(root, ".git/xp-gate"), { recursive: true });
  await prepareStore(root);
  const { entries } = stored(3, "index.json");
  expect(readIndex(root)).toEqual(entries);
  expect(listReviews(root).reverse()).toEqual(entries.map(({ id }) => stored(3, id, "record.json")));
  expect(keptCopy(root, entries[1].id)).toEqual(stored(3, entries[1].id, "evidence.json"));
  expect(keptApprovals(root)).toMatchObject([stored(3, "approvals/1-1798888737231.json")]);
  expect(await unacceptedAmong(openStore(root), ["vendor/a.js", "b.js"])).toEqual(["b.js"]);
  const turns = readdirSync(join(fixtureOf(3), "answers"));
  expect(turns).toHaveLength(4);
  for (const name of turns) {
    expect(turnsIn(openStore(root)).read(name.replace(".json", ""))).toEqual(stored(3, "answers", name));
  }

  rmSync(join(root, ".git/xp-gate/index.json"));
  await prepareStore(root);
  expect(readIndex(root)).toEqual(entries);
});

test("a verdict of format 1 is still reused, also once the project is put into git", async () => {
  const project = scratchProject({ git: false });
  const cwd = project.root;
  cpSync(fixtureOf(1), join(cwd, ".xp-gate/reviews"), { recursive: true });
  cpSync(join(fixtureOf(1), "design.md"), join(cwd, "design.md"));
  const seats = ROLES.map((role) => ({
    role,
    model: `${role}-model`,
    endpoint: "scripted",
    channel: "local",
    contextTokens: 64_000,
  }));
  const again = () => review({ cwd, files: ["design.md"] }, { panel: { seats, warnings: [] }, env: { HOME: cwd } });
  expect(await again()).toMatchObject({ verdict: "APPROVED", reused: true, waived: [{ id: "F2" }] });
  project.git("init");
  expect(await again()).toMatchObject({ reused: true, report: expect.stringMatching(/^.git.xp-gate/) });
});
