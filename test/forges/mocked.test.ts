import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { blocker, fail } from "../support/provider.js";
import { serve, THEM, TOKEN } from "./mock.js";
import { startGitHub } from "./mock-github.js";
import { startGitLab } from "./mock-gitlab.js";
import { FINDINGS, FIXED, loseRecords, PAY, panelThat, shop } from "./shop.js";

const { added, removed, unchanged, nowhere } = FINDINGS;
const isWrite = ({ method, body }) => method !== "GET" && !body?.query?.startsWith("query");

/** A reviewed branch whose remote is the mock. */
async function reviewed(start, findings = [added]) {
  const { project, provider, review } = await shop(findings);
  const forge = await start(project);
  project.git("remote", "add", "origin", forge.remote);
  const env = { [forge.variables.host]: forge.url, [forge.variables.token]: TOKEN };
  const publish = (args = [], extra = {}) => project.run(["publish", ...args], { env: { ...env, ...extra } });
  return { project, provider, forge, review, publish, first: await review() };
}

describe.for([
  ["GitHub", startGitHub],
  ["GitLab", startGitLab],
])("%s", ([, start]) => {
  test("each blocker is put on its line, a repeat writes nothing, and a fix is resolved", async () => {
    const { project, provider, forge, review, publish } = await reviewed(start, Object.values(FINDINGS));
    const dry = await publish(["--dry-run"]);
    expect(dry.stdout).toContain(`Would post F1 at ${PAY}:3:\n`);
    expect(dry.stdout).toContain("Would post the summary:\n");
    expect(forge.calls.filter(isWrite)).toEqual([]);

    expect(await publish()).toMatchObject({ code: 0, stderr: "" });
    const placeOf = ({ title }) => forge.threads().find(({ body }) => body.includes(title))?.place;
    expect(forge.threads()).toHaveLength(3);
    expect(placeOf(added)).toMatchObject({ path: PAY, old: undefined, now: 3 });
    expect(placeOf(removed)).toEqual({ path: "src/refunds.js", oldPath: "src/refund.js", old: 14, now: undefined });
    expect(placeOf(unchanged)).toMatchObject({ path: "src/refunds.js", old: 15, now: 14 });
    const [summary] = forge.summaries();
    expect(summary.body).toContain("Changes requested");
    expect(summary.body).toContain(nowhere.detail);
    expect(summary.body).toContain(FINDINGS.minor.detail);
    expect(summary.body).not.toContain(added.detail);
    expect(summary.body).toMatch(new RegExp(`\\[F1\\]\\(<http[^>]*${forge.threads()[0].id}>\\)`));

    forge.calls.length = 0;
    expect((await publish()).stdout).toContain("is already on");
    expect(forge.calls.filter(isWrite)).toEqual([]);

    project.commit(FIXED);
    provider.script = panelThat([], (title) => title === added.title);
    await review();
    expect((await publish()).stdout).toContain("Resolved F1\n");
    expect(forge.threads().map(({ resolved }) => resolved)).toEqual([true, false, false]);
    expect(forge.threads()[0].body).toContain(`**Resolved** · **F1 · Critical**: ${added.title}\n\n<details>`);
    expect(forge.summaries()).toEqual([summary]);
    expect(summary.body).toContain("3 open blockers");
  });

  test("its comments are found on later pages, and copies by other accounts are left alone", async () => {
    const { project, provider, forge, review, publish } = await reviewed(start);
    const { steps } = JSON.parse((await publish(["--dry-run", "--format", "json"])).stdout);
    const [place] = forge.lines();
    for (let count = 0; count < 120; count++) {
      forge.add({ user: THEM, body: steps[0].body, place, resolved: false });
      forge.add({ user: count % 2 ? THEM : null, body: steps[1].body });
    }
    // Our own account, quoting the comment in a reply.
    forge.add({ body: steps[0].body, parent: forge.comments[0] });
    const others = structuredClone(forge.comments);
    const elsewhere = await serve(() => [200, []]);
    forge.linksTo = elsewhere.url;

    await publish();
    project.commit(FIXED);
    provider.script = panelThat([], () => true);
    await review();
    await publish();
    expect(forge.comments.slice(0, others.length)).toEqual(others);
    expect(forge.comments.slice(others.length)).toMatchObject([
      { resolved: true },
      { body: expect.stringContaining("Approved") },
    ]);
    expect(elsewhere.calls).toEqual([]);
  });

  test("a refused line goes in the summary, and a token that may not resolve still marks the text", async () => {
    const { project, provider, forge, review, publish } = await reviewed(start, [added, unchanged]);
    Object.assign(forge, { refusedPath: "src/refunds.js", mayNotResolve: true });
    expect(await publish()).toMatchObject({ code: 0, stderr: expect.stringContaining("F2 is in the summary") });
    expect(forge.threads()).toHaveLength(1);
    expect(forge.summaries()[0].body).toContain(unchanged.detail);

    project.commit(FIXED);
    provider.script = panelThat([], () => true);
    await review();
    const { code, stdout, stderr } = await publish();
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining("cannot resolve") });
    expect(stdout).toMatch(/^Edited F1 \(.*the thread could not be resolved\)\nEdited the summary\n/);
    expect(forge.threads()).toMatchObject([{ resolved: false, body: expect.stringContaining("**Resolved**") }]);
  });

  test("a short rate limit is waited out, and a long one stops a run that the next finishes", async () => {
    const { forge, publish } = await reviewed(start, [added, unchanged]);
    const limits = [forge.rateLimit("1"), undefined, forge.rateLimit("3600")];
    forge.intercept = (call, proceed) => (isWrite(call) && limits.shift()) || proceed();
    const stopped = await publish();
    expect(stopped.code).toBe(3);
    expect(stopped.stderr).toMatch(/Waiting 1 s\.\nFORGE_UNAVAILABLE: .* 60 more minutes/);
    expect(forge.comments).toHaveLength(1);

    expect((await publish()).stdout).toMatch(/^Posted F2 .*\nPosted the summary\n/);
    expect(forge.comments).toHaveLength(3);
  });

  test.for([[[502, "Bad Gateway"]], ["drop"]])(
    "a comment that is saved and answered by %j is not repeated",
    async ([reply]) => {
      const { forge, publish } = await reviewed(start);
      forge.intercept = (call, proceed) => {
        const answer = proceed();
        return isWrite(call) && forge.comments.length === 1 ? reply : answer;
      };
      expect(await publish()).toMatchObject({ code: 0, stderr: expect.stringContaining("Trying again") });
      expect([forge.threads().length, forge.summaries().length]).toEqual([1, 1]);
    },
  );

  test("a CI job needs no remote and no flag", async () => {
    const { project, forge, publish } = await reviewed(start);
    project.git("remote", "remove", "origin");
    project.git("checkout", "--detach");
    expect((await publish([], { ...forge.job, [forge.variables.host]: "" })).code).toBe(0);
    expect(forge.comments).toHaveLength(2);
  });
});

test("a machine without the records keeps the threads, closes what it does not raise, and reopens what returns", async () => {
  const { project, provider, forge, review, publish } = await reviewed(startGitLab, [added, removed]);
  const afresh = async (findings) => {
    loseRecords(project);
    provider.script = panelThat(findings);
    await review();
    await publish();
    return forge.threads().map(({ body, resolved }) => [/\*\*(.*)/.exec(body)[1], resolved]);
  };
  await publish();
  expect(await afresh([unchanged, { ...added, title: "A retry bills again" }])).toEqual([
    ["F2 · Critical**: A retry bills again", false],
    ["No longer raised** · **F2 · Major**: Anyone can refund", true],
    ["F1 · Major**: Repays without a limit", false],
  ]);
  expect(forge.threads()[1].body).toContain(removed.detail);
  expect((await afresh([removed]))[1]).toEqual(["F1 · Major**: Anyone can refund", false]);
  expect(forge.threads()).toHaveLength(3);
});

test("an outage of the panel, and a refused review of the last commit alone, close no thread", async () => {
  const { project, provider, forge, review, publish } = await reviewed(startGitHub);
  await publish();
  const before = structuredClone(forge.threads());
  project.commit({ "notes.txt": "A note\n" });
  provider.script = (call) => fail(call, 401, "Invalid API key");
  expect((await review()).verdict).toBe("PROCESS_BLOCK");
  await publish();
  expect(forge.summaries()[0].body).toMatch(/Review not finished[\s\S]*`AUTH`/);
  expect(forge.summaries()[0].body).not.toContain(provider.url);

  provider.script = panelThat([]);
  loseRecords(project);
  expect((await review("--base", "HEAD~1")).verdict).toBe("APPROVED");
  expect(await publish()).toMatchObject({ code: 2, stderr: expect.stringContaining("has another base") });
  expect(forge.summaries()[0].body).toContain("Review not finished");
  expect(forge.threads()).toEqual(before);
});

test("a review of a document has its own summary, and is on a line only where the request has that text", async () => {
  const { project, provider, forge, publish } = await reviewed(startGitHub);
  project.commit({ "design.md": project.read("design.md") });
  project.write("design.md", project.read("design.md").replace("five", "fifty"));
  const walkthrough = forge.add({ body: "<!-- xp-gate code-walkthrough summary -->\n\nChanges requested" });
  provider.script = panelThat([blocker("Plain text", "stored in plain text"), blocker("Too many", "fifty passwords")]);
  await publish([(await project.review(["design.md"])).id]);
  expect(forge.threads()).toMatchObject([{ place: { path: "design.md", now: 5 } }]);
  expect(forge.summaries()).toMatchObject([walkthrough, { body: expect.stringContaining("> `fifty passwords`") }]);
  expect(walkthrough.body).toMatch(/requested$/);
});

test("what cannot be published is refused with its cause, and nothing is written", async () => {
  const { project, forge, publish, first } = await reviewed(startGitHub);
  const refused = async (cause, ...args) => {
    const { code, stderr } = await publish(...args);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(cause) });
    return stderr;
  };
  await refused("--pr takes the request's number", ["--pr", "seven"]);
  await refused("Check the number", ["--pr", "8"]);
  await refused('There is no review "nope"', ["nope"]);
  await refused("Set GH_ENTERPRISE_TOKEN", [], { GH_ENTERPRISE_TOKEN: "" });
  await refused("wrong or has expired", [], { GH_ENTERPRISE_TOKEN: "another" });

  forge.intercept = ({ headers }) => [403, { message: `No rights for ${headers.authorization}` }];
  expect(await refused("write comments")).not.toContain(TOKEN);
  forge.intercept = () => [200, "<html>Sign in</html>"];
  await refused("does not answer as the API");
  forge.intercept = (_, proceed) => proceed();

  project.commit(FIXED);
  await refused(`but review ${first.id} is of`);
  await refused("xp-gate review --pr 7", [first.id, "--pr", "#7"]);
  const path = `.git/xp-gate/${first.id}/record.json`;
  project.write(path, { ...project.json(path), work: "staged" });
  await refused("is of staged work", [first.id]);
  await refused("No code walkthrough is on record");
  expect(forge.comments).toEqual([]);
});

test("the token follows a redirect within the API, and goes to no other server", async () => {
  const { project, forge, publish } = await reviewed(startGitHub);
  const other = await serve(() => [200, []]);
  forge.intercept = ({ url }) => [307, "", { location: other.url + url.pathname }];
  expect(await publish()).toMatchObject({ code: 2, stderr: expect.stringContaining("where the token is not sent") });

  project.git("remote", "set-url", "origin", `${other.url.replace("//", "//me:hunter2@")}/acme/shop.git`);
  const { code, stderr } = await publish();
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("set GH_HOST, GITLAB_HOST") });
  expect(stderr).not.toContain("hunter2");
  expect(other.calls).toEqual([]);

  forge.intercept = ({ url }, proceed) =>
    url.pathname.includes("/old-name/") ? [301, "", { location: url.href.replace("/old-name/", "/shop/") }] : proceed();
  expect((await publish(["--repo", `${forge.url}/acme/old-name`])).code).toBe(0);
  expect(forge.comments).toHaveLength(2);
});

test("of a fork and its upstream, the one that has the request is chosen", async () => {
  const { project, forge, publish } = await reviewed(startGitHub);
  project.git("remote", "add", "upstream", `${forge.url}/acme/other.git`);
  expect((await publish(["--pr", "7"])).stdout).toContain("/acme/shop/pull/7");
});

test("with no forge, the summary and a dry run are still printed, in the subject's language", async () => {
  const { project, provider } = await shop([]);
  project.write(
    "设计.md",
    "# 登录服务\n\n## 会话\n会话保存在数据库里，一小时后过期。\n密码以明文保存。\n\n## 限制\n每个用户每分钟可以尝试五次密码。\n",
  );
  provider.script = panelThat([
    blocker("密码是明文", "密码以明文保存。", { detail: "泄露后可直接登录。", fix: "加盐散列。" }),
  ]);
  const { id } = await project.review(["设计.md"]);
  const { code, stdout } = await project.run(["publish", id, "--format", "markdown"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^## ❌ 设计评审：需要修改\n[\s\S]*F1 · 重要\*\*：密码是明文 · `设计.md:5`[\s\S]*修改建议\*\*：加盐散列。/,
  );
  expect(stdout.replace(/`.*?`|<.*?>|xp-gate/g, "")).not.toMatch(/[a-z]{2}/i);
  expect(await project.run(["publish", id, "--dry-run"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("│ ## ❌ 设计评审"),
    stderr: expect.stringContaining("No forge was asked"),
  });
});

test("the summary of another request is printed only by its id, and with a warning", async () => {
  const { project } = await shop([added]);
  const remote = join(project.top, "remote.git");
  project.git("init", "--bare", "--initial-branch=main", remote);
  project.git("remote", "add", "origin", remote);
  project.git("push", "origin", "main", "HEAD:refs/pull/7/head");
  const { id } = await project.review(["--pr", "7"]);
  const print = (...args) => project.run(["publish", ...args, "--format", "markdown"]);
  expect(await print("--pr", "7")).toMatchObject({ code: 0, stderr: "" });
  expect(await print("--pr", "99")).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("request 99"),
  });
  expect(await print(id, "--pr", "99")).toMatchObject({ code: 0, stderr: expect.stringContaining("is of #7") });
});
