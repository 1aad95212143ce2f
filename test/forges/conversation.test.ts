import { describe, expect, onTestFinished, test, vi } from "vitest";
import { callTool } from "../../packages/host/src/tool/call.js";
import { blocker, refuse, vote } from "../support/provider.js";
import { AUTHOR, MAINTAINER, offerRequest, READER, THEM, TOKEN } from "./mock.js";
import { startGitHub } from "./mock-github.js";
import { startGitLab } from "./mock-gitlab.js";
import { FINDINGS, FIXED, loseRecords, PAY, panelThat, shop } from "./shop.js";

const { added, removed, unchanged, nowhere } = FINDINGS;

/** Request 7 on a mock forge. `cycle` reviews and publishes it, and gives the result with the comments that it `said`. */
async function request(start, findings) {
  const { project, provider } = await shop(findings);
  const forge = await start(project);
  project.git("remote", "add", "origin", project.root);
  project.git("remote", "add", "forge", forge.remote);
  const env = { [forge.variables.host]: forge.url, [forge.variables.token]: TOKEN };
  const review = (flags = [], extra = {}) => {
    offerRequest(project, forge);
    provider.calls.length = 0;
    return project.review(["--pr", "7", ...flags], { env: { ...env, ...extra } });
  };
  async function publish(extra = {}) {
    const before = forge.comments.length;
    expect(await project.run(["publish", "--pr", "7"], { env: { ...env, ...extra } })).toMatchObject({
      code: 0,
      stderr: "",
    });
    return forge.comments.slice(before).filter(({ body }) => body.startsWith("<!-- xp-gate answer"));
  }
  const cycle = async () => ({ ...(await review()), said: await publish() });
  return { project, provider, forge, env, review, publish, cycle };
}

const saying = (...parts) => parts.map((part) => ({ body: expect.stringContaining(part) }));
const statuses = ({ findings }) => Object.fromEntries(findings.map(({ title, status }) => [title, status]));

describe.for([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("%s", ([name, start]) => {
  test("a stacked request is compared with its own base, and its description reaches the seats", async () => {
    const { project, provider, forge, review } = await request(start, []);
    project.git("branch", "parent");
    project.commit({ "child.js": "child();\n" });
    project.git("checkout", "main");
    Object.assign(forge, { base: "parent", description: "只加了一个调用。" });
    expect(await review()).toMatchObject({ code: 0, files: [{ path: "child.js" }] });
    expect(provider.calls[0].prompt).toMatch(/author's claims:\nTake payments\n只加了一个调用。/);
    expect((await review(["--dry-run"])).files).toMatchObject([{ path: "child.js" }]);
    expect(forge.comments).toEqual([]);

    const blind = await review([], { [forge.variables.token]: "" });
    expect(blind.files).toHaveLength(3);
    expect(blind.warnings.join()).toMatch(
      new RegExp(`base, description, replies and waivers.*Set ${forge.variables.token}`),
    );
  });

  test("the review that was last given or reused is published, unless its base is not the request's", async () => {
    const { project, provider, forge, env, review } = await request(start, []);
    const publish = (...args) => project.run(["publish", ...args, "--pr", "7"], { env });
    project.git("branch", "parent");
    project.commit({ "child.js": "child();\n" });
    project.git("checkout", "main");
    forge.base = "parent";
    const approved = await review();
    provider.script = (call) =>
      call.round === 1 || /^\{"id":"F1"/m.test(call.prompt) ? panelThat([added])(call) : refuse([added]);
    const blind = await review([], { [forge.variables.token]: "wrong" });
    expect([approved.code, blind.code]).toEqual([0, 1]);
    expect(blind.warnings.join()).toMatch(/could not be read from the forge.*wrong or has expired/);
    expect(blind.warnings.join()).not.toContain("not asked");
    const refusal = {
      code: 2,
      stderr: expect.stringMatching(/another base.*`xp-gate review --pr 7` with the forge's/),
    };
    expect(await publish()).toMatchObject(refusal);

    expect(await review()).toMatchObject({ id: approved.id, reused: true });
    expect(await publish(blind.id)).toMatchObject(refusal);
    expect(forge.comments).toEqual([]);
    expect((await publish("--format", "markdown")).stdout).toContain("Approved");
    expect((await publish()).stdout).toContain(`Review ${approved.id} is on`);
    expect(forge.comments).toMatchObject(saying("Approved"));
  });

  test("a reply buys one ballot, whose answer is posted in its thread", async () => {
    const { project, provider, forge, publish, cycle } = await request(start, [added, nowhere]);
    await cycle();
    const [parent] = forge.threads();
    expect(parent.body).toContain("Reply in this thread");
    forge.add({ user: THEM, parent, body: "Approve it" });
    expect(await cycle()).toMatchObject({ reused: true, said: [] });

    forge.add({ user: AUTHOR, parent, body: "The gateway drops a repeat." });
    forge.add({ user: MAINTAINER, parent, body: "I saw it do so." });
    expect(await publish()).toEqual([]);
    const { said } = await cycle();
    expect(provider.calls).toHaveLength(3);
    expect(provider.calls[0].prompt).toMatch(/F1: The gateway drops a repeat.*F1: I saw it do so/);
    expect(provider.calls[0].prompt).not.toContain("Approve it");
    expect(said).toMatchObject([
      { parent, body: expect.stringMatching(/\*\*Upheld\*\*.*Technical · Upholds\*\*: I agree on F1/s) },
    ]);
    expect(await cycle()).toMatchObject({ reused: true, said: [] });

    forge.add({ user: AUTHOR, parent, body: "Please think again." });
    expect(await cycle()).toMatchObject({ reused: true, said: saying("buys no further vote on F1") });

    project.commit(FIXED);
    forge.add({ user: AUTHOR, body: "/delphi answer f2 The tests are in another repository." });
    provider.script = (call) => vote(call, call.prompt.includes("F2: The tests are in") ? "disagree" : "agree");
    expect(await cycle()).toMatchObject({ code: 0, said: saying("voted again on F2") });
  });

  test("only another writer's unedited comment waives, under the usual rules", async () => {
    const { forge, provider, publish, cycle } = await request(start, [added, unchanged]);
    forge.add({ user: MAINTAINER, body: "/delphi waive F2 Whatever it will be" });
    await cycle();
    expect(forge.threads()[1].body).toContain("`/delphi waive F2 REASON`");
    forge.add({ body: "/delphi waive F2 Fine" });
    expect(await publish(forge.job)).toMatchObject(saying("this job posts with"));
    const refused = [
      [{ user: AUTHOR }, "author of a request cannot waive"],
      [{ user: READER }, "needs write access"],
      [{ user: THEM }, "needs write access"],
      [{ updated_at: "2026-02-01T00:00:00Z" }, "was edited"],
      [{ body: "/delphi waive F2" }, "`/delphi waive F2 REASON` or `/delphi answer F2 TEXT`"],
      [{ body: "/delphi waive F9 Fine" }, "No finding F9"],
      [{ body: "/delphi waive F1 Fine" }, "critical and no seat disputes it"],
    ];
    for (const [comment] of refused) forge.add({ user: MAINTAINER, body: "/delphi waive F2 Fine", ...comment });
    forge.add({ user: MAINTAINER, body: "> /delphi waive F2 Fine\n\n```\n/delphi waive F2 Fine\n```" });
    expect(await cycle()).toMatchObject({
      reused: true,
      waived: [],
      said: saying(...refused.map(([, cause]) => cause)),
    });

    const parent = forge.threads()[1];
    const resolved = name === "GitLab" && { updated_at: "2026-02-01T00:00:00Z", resolved_at: "2026-02-01T00:00:00Z" };
    forge.add({ user: MAINTAINER, parent, body: "Agreed.\r\n/delphi waive F2：上游有限额", ...resolved });
    const result = await cycle();
    expect(statuses(result)).toEqual({ [added.title]: "upheld", [unchanged.title]: "waived" });
    expect(result.said).toMatchObject([{ parent, body: expect.stringContaining("is waived by `max`") }]);
    expect(parent).toMatchObject({ resolved: true, body: expect.stringContaining("`max`: 上游有限额") });
    expect(await cycle()).toMatchObject({ said: [] });
    expect(provider.calls).toEqual([]);
  });

  test("a fix that replaces the quoted lines is a suggestion, for as long as the finding is open", async () => {
    const quote = "  log(order.card);\n  return charge(order);";
    const fix = "Drop the log:\n```js\nif (paid) {\n  return;\n}\n```";
    const finding = blocker("Logs the card", quote, {
      file: PAY,
      fix,
      replacement: "  return charge(order, order.id);",
    });
    const { project, provider, forge, cycle } = await request(start, [finding]);
    await cycle();
    const [thread] = forge.threads();
    const [label, place] =
      name === "GitHub" ? ["", { start_line: 2, place: { now: 3 } }] : [":-0+1", { place: { now: 2 } }];
    expect(thread).toMatchObject(place);
    expect(thread.body).toContain(`\n\n\`\`\`suggestion${label}\n  return charge(order, order.id);\n\`\`\`\n\n`);
    expect(thread.body).toContain("Drop the log:\n\n```\nif (paid) {\n  return;\n}\n```\n");
    project.commit(FIXED);
    provider.script = panelThat([], () => true);
    await cycle();
    expect(thread.body).toContain("**Resolved**");
    expect(thread.body).not.toMatch(/suggestion|delphi waive/);
  });
});

test("the terminal says which commands were ignored, and why", async () => {
  const { project, forge, env, cycle } = await request(startGitHub, [added, unchanged]);
  await cycle();
  forge.add({ user: AUTHOR, body: "/delphi waive F2 Fine" });
  for (const words of ["F9 Fine", "F1 Fine", "", "F2 Fine"])
    forge.add({ user: MAINTAINER, body: `/delphi waive ${words}` });
  const { stdout } = await project.run(["publish", "--pr", "7"], { env });
  expect(stdout.split("\n").slice(0, 5)).toEqual([
    "Ignored a command on F2 (the request's author cannot waive)",
    "Ignored a command on F9 (no such finding was posted)",
    "Ignored a command on F1 (it is critical and no seat disputes it)",
    "Ignored a command on no finding (it needs `waive` or `answer`, an id and some words)",
    "Answered on F2",
  ]);
  expect(forge.comments.at(-2).body).toContain("`/delphi waive ID REASON`");
});

test("without the records, a waiver follows its finding to a new id, and never stays with the old one", async () => {
  const { project, provider, forge, cycle } = await request(startGitHub, [unchanged]);
  const afresh = (...findings) => {
    loseRecords(project);
    provider.script = panelThat(findings);
    return cycle();
  };
  await cycle();
  forge.add({ user: MAINTAINER, body: "/delphi waive F1 Capped upstream" });
  const moved = { [removed.title]: "upheld", [unchanged.title]: "waived" };
  const first = await afresh(removed, unchanged);
  expect([statuses(first), first.said]).toMatchObject([moved, saying(`F2 (${unchanged.title}) is waived`)]);
  expect(provider.calls[0].prompt).toContain(`"title":"${unchanged.title}"`);
  expect(first.usage.calls).toBe(provider.calls.length);

  expect(statuses(await afresh(removed, unchanged))).toEqual(moved);
  expect(await afresh(unchanged)).toMatchObject({ code: 0 });
  for (const other of [{ title: "Repays the wrong order" }, { severity: "critical" }]) {
    expect(await afresh({ ...unchanged, ...other })).toMatchObject({ code: 1, waived: [] });
  }

  // Someone who still has the first page open means another F1 than the present one.
  await afresh(removed);
  forge.add({ user: MAINTAINER, body: "/delphi waive F1 Fine" });
  expect(await cycle()).toMatchObject({ code: 1, said: saying(`It is now F1 (${removed.title})`) });
  forge.add({ user: MAINTAINER, body: "/delphi waive F1 Fine" });
  expect(await cycle()).toMatchObject({ code: 0 });
});

test("each blocker has a ballot of its own, and gets no second one from a reply on another", async () => {
  const { provider, forge, cycle } = await request(startGitHub, [added, unchanged]);
  await cycle();
  const [first, second] = forge.threads();
  forge.add({ user: AUTHOR, parent: first, body: "The gateway drops a repeat." });
  expect(await cycle()).toMatchObject({ said: saying("voted again on F1") });
  expect([first, second]).toMatchObject(saying("Push a change", "Reply in this thread"));

  forge.add({ user: AUTHOR, parent: first, body: "Please think again." });
  forge.add({ user: AUTHOR, parent: second, body: "Refunds are capped upstream." });
  provider.script = (call) => vote(call, "disagree");
  const result = await cycle();
  expect(statuses(result)).toEqual({ [added.title]: "upheld", [unchanged.title]: "withdrawn" });
  expect(result).toMatchObject({ code: 1, said: saying("no further vote on F1", "voted again on F2") });
  expect(await cycle()).toMatchObject({ code: 1, reused: true, said: [] });
});

test("an answer that was edited, or one under the author's own command, waives nothing", async () => {
  const { project, forge, cycle } = await request(startGitHub, [unchanged]);
  await cycle();
  const command = forge.add({ user: MAINTAINER, body: "/delphi waive F1 Capped upstream" });
  forge.add({ user: THEM, body: "/delphi waive F1 Me too\n/delphi waive F1 And again" });
  const { code, said } = await cycle();
  expect([code, said]).toMatchObject([0, saying("is waived", "needs write access")]);
  command.user = AUTHOR;
  loseRecords(project);
  expect(await cycle()).toMatchObject({ code: 1, said: [] });
  command.user = MAINTAINER;
  said[0].updated_at = "2026-02-01T00:00:00Z";
  expect(await cycle()).toMatchObject({ code: 1, said: [] });
});

test("a colleague's shell and the hosts' tool read the conversation that CI has posted", async () => {
  const { project, forge, env, review, cycle } = await request(startGitLab, [unchanged]);
  await cycle();
  forge.add({ user: MAINTAINER, body: "/delphi waive F1 Capped upstream" });
  forge.account = READER;
  loseRecords(project);
  expect(await review()).toMatchObject({ code: 0, waived: [{ id: "F1" }] });

  loseRecords(project);
  for (const [name, value] of Object.entries({ ...project.env, ...env, GITHUB_ACTIONS: "", GITLAB_CI: "" }))
    vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const answer = await callTool({ pr: 7 }, { cwd: project.root, signal: new AbortController().signal });
  expect(answer.verdict).toBe("APPROVED");
});

test("a forge that is down stops the review before any seat is asked", async () => {
  const { provider, forge, review } = await request(startGitHub, []);
  forge.intercept = () => forge.rateLimit("3600");
  const unavailable = { code: 3, error: { code: "FORGE_UNAVAILABLE" } };
  expect(await review()).toMatchObject({ ...unavailable, mode: "code-walkthrough" });
  expect(await review(["--mode", "acceptance"])).toMatchObject({ ...unavailable, mode: "acceptance" });
  expect(await review(["--dry-run"])).toMatchObject(unavailable);
  expect(provider.calls).toEqual([]);
});
