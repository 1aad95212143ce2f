import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, scratchFolder } from "../../../../test/support/project.js";
import { keptApprovals } from "../modes/walkthrough/kept-approvals.js";
import { review } from "../review/review.js";
import { ROLES } from "../terms.js";
import { openRecords } from "./folder.js";
import { readDocket } from "./review-index.js";
import { listReviews } from "./reviews.js";
import { turnsIn } from "./turns.js";

const FIXTURE = join(REPOSITORY, "test/fixtures/reviews-1");
const stored = (...path) => JSON.parse(readFileSync(join(FIXTURE, ...path), "utf8"));

function renamed(old) {
  const record = JSON.parse(JSON.stringify(old).replaceAll('"pieces":', '"chunks":'));
  return {
    ...record,
    findings: record.findings.map((finding) => ({ ...finding, raised_by: [finding.votes[0].role] })),
  };
}

function projectWithFixture() {
  const root = scratchFolder();
  cpSync(FIXTURE, join(root, ".xp-gate/reviews"), { recursive: true });
  cpSync(join(FIXTURE, "design.md"), join(root, "design.md"));
  return root;
}

test("records, the docket and answers of format 1 open whole", () => {
  const root = projectWithFixture();
  const docket = stored("docket.json").entries;
  expect(readDocket(root)).toEqual(docket);
  expect(listReviews(root).reverse()).toEqual(
    docket.map(({ id }) => ({ ...renamed(stored(id, "record.json")), format: 2 })),
  );
  const names = readdirSync(join(FIXTURE, "answers"));
  expect(names).toHaveLength(2);
  for (const name of names)
    expect(turnsIn(openRecords(root)).read(name.replace(".json", ""))).toEqual(stored("answers", name));
});

test("a verdict of format 1 is still reused", async () => {
  const cwd = projectWithFixture();
  const seats = ROLES.map((role) => ({
    role,
    model: `${role}-model`,
    endpoint: "scripted",
    channel: "local",
    contextTokens: 64_000,
  }));
  const result = await review({ cwd, files: ["design.md"] }, { panel: { seats, warnings: [] }, env: { HOME: cwd } });
  expect(result).toMatchObject({ verdict: "APPROVED", reused: true, waived: [{ id: "F2" }] });
});

test("records, the docket, turns and approvals of version 0.2 open whole", () => {
  const [root, fixture] = [scratchFolder(), join(REPOSITORY, "test/fixtures/reviews-2")];
  cpSync(fixture, join(root, ".xp-gate/reviews"), { recursive: true });
  const read = (...path) => JSON.parse(readFileSync(join(fixture, ...path), "utf8"));
  const docket = read("docket.json").entries;
  expect(readDocket(root)).toEqual(docket);
  expect(listReviews(root).reverse()).toEqual(docket.map(({ id }) => read(id, "record.json")));
  const names = readdirSync(join(fixture, "answers"));
  const turns = names.map((name) => turnsIn(openRecords(root)).read(name.replace(".json", "")));
  expect(turns).toEqual(names.map((name) => read("answers", name)));
  expect(turns.filter((turn) => turn.results)).toHaveLength(1);
  const [approval] = readdirSync(join(fixture, "approvals"));
  expect(keptApprovals(root)).toMatchObject([read("approvals", approval)]);
});
