import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { githubToken, noise, privateKey } from "../support/secrets.js";
import {
  branchWithPanel,
  manyFiles,
  objectingTo,
  ROLES,
  readBy,
  SMALL_WINDOW,
  subjectOf,
  WALKTHROUGH,
  waiveAll,
} from "./panel.js";
import { commitAll, numbered } from "./repository.js";

test("an empty range says so, names uncommitted work and makes no call", async () => {
  const { project, walk } = await branchWithPanel({ "a.js": "a();\n" });
  project.write("a.js", "b();\n");
  const result = await walk();
  expect(result).toMatchObject({ code: 2, verdict: "BLOCKED", calls: [] });
  expect(result.error.message).toMatch(/range is empty.*uncommitted changes \(a.js\)/);
});

test("from a subfolder the whole change is reviewed, without uncommitted work, and the output says so", async () => {
  const { project, provider } = await branchWithPanel({ "src/a.js": "a();\n" });
  const commit = project.commit({ "src/a.js": "committed();\n", "文档/b.md": "二\n" });
  project.write("src/a.js", "uncommitted();\n");
  const { code, stdout } = await project.run(["review", ...WALKTHROUGH], { cwd: join(project.root, "src") });
  expect([code, provider.calls.length]).toEqual([0, 3]);
  expect(stdout).toContain("uncommitted changes (src/a.js)");
  expect(subjectOf(provider.calls[0])).toMatch(/\+committed\(\);[\s\S]*\+\+\+ b\/文档\/b.md/);
  expect(provider.calls[0].prompt).not.toContain("uncommitted();");
  const base = project.git("rev-parse", "main");
  expect(project.json(".code-walkthrough-result.json")).toMatchObject({ commit, base, branch: "work" });
});

test("a finding points to its line in the new file, under the file's new name", async () => {
  const script = objectingTo("eval(input);", "const value50 =");
  const { project, walk } = await branchWithPanel({ "old.js": numbered(60) }, { script });
  project.git("mv", "old.js", "新.js");
  const edited = numbered(60)
    .replace("const value30", "eval(input);\n$&")
    .replace(/const value50.*\n/, "");
  project.commit({ "新.js": `one();\ntwo();\n${edited}` });
  const { code, findings } = await walk();
  expect(code).toBe(1);
  expect(findings.map(({ file, line }) => `${file}:${line}`)).toEqual(["新.js:32", "新.js:53"]);
});

describe("a change too big for the smallest window", () => {
  test("is split between files, between hunks and inside one, and every seat reads every line once", async () => {
    const edited = numbered(3000, (at) => (at % 20 ? `kept(${at});` : `was(${at});`));
    const { project, walk } = await branchWithPanel({ "hunks.js": edited });
    const config = project.json(".delphi-config.json");
    config.experts.feasibility.context_tokens = 8192;
    project.write(".delphi-config.json", config);
    const long = Array.from({ length: 4000 }, (_, at) => `词${at}`).join("");
    project.commit({
      ...manyFiles(6, 40),
      "hunks.js": edited.replaceAll("was", "now"),
      "one-hunk.js": numbered(1500),
      "one-line.txt": `${long}\n`,
    });
    const changed = (diff) => diff.split("\n").filter((line) => /^[+-]\w/.test(line) && !line.includes("词"));
    const { verdict, calls, files } = await walk();
    expect(verdict).toBe("APPROVED");
    expect(files.map((file) => file.status)).toEqual(Array(9).fill("read"));
    for (const call of calls) expect(Buffer.byteLength(call.prompt) / 3.3).toBeLessThan(8192);
    for (const role of ROLES) {
      const read = readBy(role, calls);
      expect(changed(read).sort()).toEqual(changed(project.git("diff", "main")).sort());
      const lengths = read.match(/(?<=^\+).*词.*/gm);
      expect(lengths.sort((a, b) => long.indexOf(a) - long.indexOf(b)).join("")).toBe(long);
    }
  });

  test("has at most eight calls to a seat in flight", async () => {
    const { project, provider, walk } = await branchWithPanel({}, { config: SMALL_WINDOW });
    project.commit(manyFiles(40, 100));
    let [inFlight, most, open] = [0, 0, undefined];
    // No call is answered before 24 wait, so the review ends only if it sends that many at once.
    const full = new Promise((resolve) => (open = resolve));
    provider.script = async () => {
      most = Math.max(most, ++inFlight);
      if (inFlight === 24) setTimeout(open, 200);
      await full;
      inFlight--;
    };
    expect((await walk()).calls.length).toBeGreaterThan(24);
    expect(most).toBe(24);
  });

  test("has one ledger, and a ballot carries the blockers with the parts that they concern", async () => {
    const quotes = ['"file 1", "line 7"', '"file 18", "line 99"'];
    const { project, walk } = await branchWithPanel({}, { script: objectingTo(...quotes), config: SMALL_WINDOW });
    project.commit(manyFiles(20, 100));
    const { verdict, findings, calls } = await walk();
    expect(verdict).toBe("REQUEST_CHANGES");
    expect(findings).toMatchObject([
      { id: "F1", file: "src/f1.js", line: 7, status: "upheld" },
      { id: "F2", file: "src/f18.js", line: 99, status: "upheld" },
    ]);
    const ballots = calls.filter((call) => call.round === 2);
    for (const role of ROLES) {
      expect(new Set(ballots.flatMap((call) => (call.role === role ? call.ballot : [])))).toEqual(
        new Set(["F1", "F2"]),
      );
      for (const quote of quotes) expect(readBy(role, ballots)).toContain(quote);
      expect(readBy(role, ballots)).not.toContain('"file 7"');
    }
  });
});

test("a change made only of left-out files is put to the panel as a summary", async () => {
  const { project, walk } = await branchWithPanel({}, { config: { ignore: ["*.snap"] } });
  project.commit({
    "a.png": Buffer.alloc(99),
    "a.snap": "unsent\n",
    "b.min.js": "unsent();".repeat(2500),
    "yarn.lock": numbered(
      300,
      (at) => `p${at}@^1:\n  version "1.0.${at}"\n  resolved "https://cdn.example/unsent.tgz"`,
    ),
  });
  const { verdict, files, calls } = await walk();
  expect([verdict, calls.length]).toEqual(["APPROVED", 3]);
  expect(files.map(({ path, status, reason }) => `${path} ${status} ${reason}`)).toEqual([
    "a.png left_out binary",
    "a.snap left_out ignored",
    "b.min.js left_out generated",
    "yarn.lock left_out lockfile",
  ]);
  expect(subjectOf(calls[0])).toContain(
    "yarn.lock\n[added, +900 -0, content left out (lockfile)]\nNew host: https://cdn.example (resolved)\np1: added 1.0.1\n",
  );
  expect(calls[0].prompt).not.toContain("unsent");
});

test("no secret goes on the wire, into the output or into a record, in any mode", async () => {
  const { pem, body } = privateKey();
  const places = ["code", "message", "rules", "terms", "context", "linter", "note", "claim", "design", "statement"];
  const token = Object.fromEntries(places.map((place) => [place, githubToken(place)]));
  const value = noise(12);
  const { project, provider } = await branchWithPanel(
    { "AGENTS.md": `Use ${token.rules}\n`, "CONTEXT.md": `Use ${token.terms}\n`, "context.txt": token.context },
    { script: objectingTo("connect(") },
  );
  project.write("../lint.txt", `a.js:1 hard-coded ${token.linter}`);
  project.write("design.md", `${project.read("design.md")}\nconnect("${token.design}")\n${pem}`);
  project.write(".env", `DB=${value}\n`);
  project.write("key.pem", pem);
  project.write("a.js", `connect("${token.code}");\n`);
  const commit = commitAll(project, `Connect with ${token.message}`);

  const given = ["--context", "context.txt", "--findings", "../lint.txt"];
  const walkthrough = [...WALKTHROUGH, ...given, "--level", "complex", "--text", `Try ${token.note}`];
  const leaking = await project.review(walkthrough);
  expect(leaking.failed_issues).toHaveLength(4);
  await waiveAll(project, leaking);
  const outputs = [];
  for (const args of [
    [...walkthrough, "--dry-run"],
    walkthrough,
    [...walkthrough, "--addressed", `I revoked ${token.claim}`],
    ["design.md", ".env", ...given, "--level", "complex"],
    ["--mode", "requirements", "--text", `A user signs in with ${token.statement}`],
  ]) {
    outputs.push(await project.run(["review", ...args]));
  }
  expect(outputs.map(({ code }) => code)).toEqual([0, 1, 1, 1, 0]);
  expect(outputs[1].stdout).toContain(`Commit ${commit.slice(0, 12)} adds a secret`);
  const wire = JSON.stringify(provider.calls.map((call) => call.body));
  for (const kind of ["GitHub token", "private key", ".env value"]) expect(wire).toContain(`[masked ${kind}]`);
  const records = readdirSync(join(project.root, ".git/xp-gate"), { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), "utf8") : []))
    .join("\n");
  expect(records).toContain("[masked GitHub token]");
  for (const text of [wire, JSON.stringify([leaking, outputs]), records]) {
    expect([...Object.values(token), ...body, value].filter((secret) => text.includes(secret))).toEqual([]);
  }
});

test("--dry-run names the files, the seats and the calls that the review then makes, and sends nothing", async () => {
  const { project, provider, walk } = await branchWithPanel({}, { config: SMALL_WINDOW });
  project.commit({ ...manyFiles(8, 100), "logo.png": Buffer.alloc(99) });
  const { code, stdout } = await project.run(["review", ...WALKTHROUGH, "--dry-run"]);
  const plan = await project.review([...WALKTHROUGH, "--dry-run"]);
  expect([code, provider.calls.length, project.exists(".git/xp-gate")]).toEqual([0, 0, false]);
  for (const text of ["src/f7.js", "logo.png", "binary", "model-b", provider.url]) expect(stdout).toContain(text);
  const { calls, usage } = await walk();
  expect(calls.length).toBeGreaterThan(3);
  expect(plan.calls).toBe(calls.length);
  expect(plan.input_tokens / usage.input_tokens).toBeCloseTo(1.2, 0);
});
