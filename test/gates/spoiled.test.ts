import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { verifyBuild, verifyConsensus, verifyPush, verifyRequirements } from "@xp-gate/core/gates";
import { describe, expect, test } from "vitest";
import {
  CONSENSUS,
  closed,
  DESIGN_EVIDENCE,
  gatedProject,
  OPEN,
  REQUIRE,
  REQUIREMENTS,
  WALK,
  WALKTHROUGH,
} from "./evidence.js";

const OTHER_COMMIT = "1".repeat(40);
const FUTURE = "2999-01-01T00:00:00Z";

/** Rows of the field, a value of the right type that must not pass, and the reason. */
const ANY_APPROVAL = [
  ["format", 2, /format is 2, but must be 1/],
  ["verdict", "REQUEST_CHANGES", /verdict is "REQUEST_CHANGES", but must be "APPROVED"/],
  ["verdict", "PASS_WITH_CAVEATS", /verdict is "PASS_WITH_CAVEATS"/],
  ["verdict", "NOT APPROVED", /verdict is "NOT APPROVED"/],
  ["consensus_ratio", 0.89, /consensus_ratio is 0.89, but must be a number from 0.9 to 1/],
  ["consensus_ratio", 100, /consensus_ratio is 100/],
  ["consensus_ratio", "1", /consensus_ratio is "1"/],
  ["timestamp", FUTURE, /dated in the future/],
  ["timestamp", "2026-02-30T08:00:00Z", /timestamp is .* must be a UTC time/],
  ["timestamp", "2026-07-25T08:00:00+08:00", /timestamp is .* must be a UTC time/],
  ["mode", "audit", /mode is "audit"/],
  ["error", "timeout", /error is "timeout", but must be absent/],
  ["fallback", true, /fallback is true, but must be absent/],
];

const panelRows = (key) => [
  [key, (experts) => experts.slice(1), /has 2 expert records, not three/],
  [key, (experts) => [...experts, experts[0]], /has 4 expert records, not three/],
  [`${key}[1].role`, "architecture", /no record for the technical seat/],
  [`${key}[1].role`, "arbiter", /role is "arbiter"/],
  [`${key}[2].verdict`, "REQUEST_CHANGES", /\[2\].verdict is "REQUEST_CHANGES"/],
  [`${key}[0].result_type`, "delphi_expert_error", /result_type is "delphi_expert_error"/],
  [`${key}[1].requested_model`, " MODEL-A ", /two seats share the requested_model model-a/],
  [`${key}[2].resolved_model`, "Model-B", /two seats share the resolved_model model-b/],
  [`${key}[0].requested_model`, " ", /requested_model is " ", but must be text that is not blank/],
  [`${key}[0].resolved_model`, "", /resolved_model is ""/],
  [`${key}[0].channel`, "host", /channel is "host", but must be "external" or "local"/],
  [`${key}[0].error`, "timeout", /\[0\].error is "timeout"/],
  [`${key}[0].fallback`, true, /\[0\].fallback is true/],
];

const later = (time) => new Date(Date.parse(time) + 1000).toISOString();

const FILES = [
  {
    file: WALKTHROUGH,
    review: WALK,
    gate: "push",
    verify: verifyPush,
    rows: [
      ...panelRows("experts"),
      ["mode", "design", /mode is "design", but must be "code-walkthrough"/],
      ["commit", OTHER_COMMIT, /is for commit 111111111111, but HEAD is/],
      ["commit", (id) => id.slice(0, 12), /commit is .* must be a full commit id/],
      ["base", "origin/main", /base is .* must be a full commit id/],
      ["base", (_base, evidence) => evidence.commit, /the range is empty/],
      ["branch", "", /branch is ""/],
      ["expires", later, /expires is not exactly one hour after timestamp/],
      ["timestamp", "2026-01-01T00:00:00Z", /expires is not exactly one hour after timestamp/],
    ],
  },
  {
    file: DESIGN_EVIDENCE,
    review: ["design.md"],
    gate: "build",
    verify: verifyBuild,
    rows: [
      ...panelRows("experts"),
      ["mode", "requirements", /mode is "requirements", but must be "design"/],
      ["files", [], /is for other files than the newest design review/],
      ["files[0].path", "src/app.js", /is for other files than the newest design review/],
      ["files[0].sha256", "0".repeat(64), /design.md has changed since it was approved/],
    ],
  },
  {
    file: REQUIREMENTS,
    review: REQUIRE,
    gate: "requirements",
    verify: verifyRequirements,
    rows: [
      ...panelRows("expert_verdicts"),
      ["mode", "design", /mode is "design", but must be "requirements"/],
      ["verdict", "GAPS_FOUND", /verdict is "GAPS_FOUND"/],
      ["timestamp", "2026-01-01T00:00:00Z", /requirements_hash does not recompute/],
      ["requirements_statement", (text) => `${text}。`, /requirements_hash does not recompute/],
      ["requirements_hash", "0".repeat(64), /requirements_hash does not recompute/],
      ["context_file_used", "design.md", /does not recompute: the statement, the date or design.md has changed/],
      ["head_commit", OTHER_COMMIT, /approved at head_commit 111111111111, but HEAD is/],
      ["round", 6, /round is 6/],
      ["rounds_used", 0, /rounds_used is 0/],
      ["gaps_found", ["No limit is given"], /gaps_found is .* must be empty/],
      ["escalation_needed", true, /escalation_needed is true/],
    ],
  },
  ...[["design.md"], WALK, REQUIRE].map((review) => ({
    file: CONSENSUS,
    review,
    gate: "consensus",
    verify: verifyConsensus,
    rows: panelRows("experts"),
  })),
];

/** Every field, with those of the records in its lists, as a refusal spells it. */
function fieldsOf(record, prefix = "") {
  return Object.entries(record).flatMap(([key, value]) => {
    const items = Array.isArray(value) ? value : [];
    const inner = items.flatMap((item, at) => (typeof item === "object" ? fieldsOf(item, `${key}[${at}].`) : []));
    return [prefix + key, ...inner];
  });
}

function spoiled(valid, field, value) {
  const copy = structuredClone(valid);
  const steps = field.match(/\w+/g);
  const last = steps.pop();
  const holder = steps.reduce((inner, step) => inner[step], copy);
  holder[last] = typeof value === "function" ? value(holder[last], valid) : value;
  return copy;
}

describe.each(FILES)("$file after $review", ({ file, review, gate, verify, rows }) => {
  test("fails its gate, with the reason and the remedy, whichever field is spoiled", async () => {
    const { project, root, approved } = await gatedProject();
    await approved(review);
    const valid = project.json(file);
    const fails = (content, reason, label) => {
      project.write(file, content);
      const result = verify(root);
      expect.soft(result, label).toEqual(closed(reason));
      expect
        .soft(result, label)
        .toEqual(closed(/Run `xp-gate review .*`, or `\/delphi-review .*` in your coding agent/));
    };
    expect(verify(root)).toEqual(OPEN);

    for (const [field, value, reason] of [...ANY_APPROVAL, ...rows]) fails(spoiled(valid, field, value), reason, field);
    for (const field of fieldsOf(valid)) {
      const named = (fault) => new RegExp(`, ${field.replace(/[[\].]/g, "\\$&")} ${fault}`);
      fails(spoiled(valid, field, {}), named("is {}, but must be"), `${field} of another type`);
      // Without `format` it is the older package's evidence, of which less is asked.
      if (field !== "format") fails(spoiled(valid, field, undefined), named("is missing"), `${field} left out`);
    }

    const text = JSON.stringify(valid);
    for (const cut of [0, 1, text.length >> 1, text.length - 1])
      fails(text.slice(0, cut), /is cut off/, `cut at ${cut}`);
    fails(Uint8Array.of(0, 1, 2, 255), /is not JSON/, "binary");
    for (const other of ["null", "[]", '"APPROVED"', "true"]) fails(other, /the content is .* an object/, other);

    project.write(file, { ...valid, added_by_another_tool: 1 });
    expect(await project.run(["verify", gate])).toEqual({ code: 0, stdout: `The ${gate} gate is open.\n`, stderr: "" });
    rmSync(join(root, file));
    const { code, stdout } = await project.run(["verify", gate, "--format", "json"]);
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 1, gate, ...closed(`${file} is missing`) });
    mkdirSync(join(root, file));
    expect(verify(root)).toEqual(closed(/is not a regular file/));
  });
});

test("a seat whose model the provider did not name passes with a warning", async () => {
  const { project, root, approved } = await gatedProject();
  await approved(WALK);
  project.write(WALKTHROUGH, spoiled(project.json(WALKTHROUGH), "experts[1].resolved_model", null));
  expect(verifyPush(root)).toEqual({ ok: true, warnings: [expect.stringContaining("for the technical seat")] });
});

test("text in an evidence file reaches the terminal as one plain line", async () => {
  const { project, approved } = await gatedProject();
  await approved(REQUIRE);
  project.write(REQUIREMENTS, { ...project.json(REQUIREMENTS), context_file_used: "a\x1b[2J\nThe gate is open." });
  const { stdout } = await project.run(["verify", "requirements"]);
  expect(stdout).toMatch(/^The requirements gate is closed\. .*\(a The gate is open\.\) does not exist.*\n$/);
});
