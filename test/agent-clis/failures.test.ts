import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { approve } from "../support/provider.js";
import { panelWithCli } from "./panel.js";
import { CLIS, CODEX_LOGIN, put, refuseCall } from "./vendors.mjs";

const RESET = Date.UTC(2031, 2, 4, 17, 30) / 1000;
const error = (code, words) => ({ code: 3, evidence: [], error: { code, message: expect.stringMatching(words) } });

function atPlanLimit(call) {
  const headers = {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": String(RESET),
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    ...(call.provider === "opencode" && { "retry-after": String(Math.round(RESET - Date.now() / 1000)) }),
  };
  const type = call.provider === "codex" ? "usage_limit_reached" : "rate_limit_error";
  // OpenCode passes on only the vendor's words.
  const message = `Usage limit reached.${call.provider === "opencode" ? " It will reset at 4 Mar 2031 17:30" : ""}`;
  refuseCall(call, 429, { type, message, resets_at: RESET }, headers);
}

/** Rewrites the script that starts a CLI. */
function editStart({ home }, provider, edit) {
  const path = join(home, "bin", CLIS[provider].program);
  put(path, edit(readFileSync(path, "utf8")), 0o755);
}

describe.each(Object.keys(CLIS))("the real %s", (provider) => {
  const { program, loginFile } = CLIS[provider];

  test("logged out, too old or not installed: each has its fix, and no seat is called", async (context) => {
    const { project, api, vendors, review } = await panelWithCli(context, provider);
    rmSync(join(project.home, loginFile));
    const stray = { ANTHROPIC_API_KEY: "stray-key", CODEX_API_KEY: "stray-key" };
    expect(await review(undefined, stray)).toMatchObject(error("AUTH", `not logged in.*\`${program} (auth )?login\``));
    editStart(project, provider, () => "#!/bin/sh\necho 0.9.1\n");
    expect(await review()).toMatchObject(error("CLI_VERSION", /0\.9\.1 cannot take a seat.*npm install -g/));
    // The project's own program of that name is not run, although a relative entry of PATH leads to it.
    put(join(project.root, program), `#!/bin/sh\ntouch '${project.top}/ran'\n`, 0o755);
    rmSync(join(project.home, "bin", program));
    put(join(project.home, "bin", "git"), '#!/bin/sh\nPATH=/usr/bin:/bin:/usr/local/bin exec git "$@"\n', 0o755);
    const PATH = `.::${join(project.home, "bin")}`;
    expect(await review(undefined, { PATH })).toMatchObject(error("CLI_MISSING", /not installed.*npm install -g/));
    expect([api.calls, vendors.calls, project.exists("../ran")]).toEqual([[], [], false]);
  });

  test("at its plan's limit: the message gives the reset, and the other seats' answers are kept", async (context) => {
    const { api, vendors, review } = await panelWithCli(context, provider, atPlanLimit);
    const reset = /plan's limit\. It resets .*(4 Mar|Mar 4).*2031.*(17|5):30/;
    expect(await review(undefined, { TZ: "UTC" })).toMatchObject(error("PLAN_LIMIT", reset));
    vendors.script = () => approve();
    expect((await review()).verdict).toBe("APPROVED");
    expect(api.calls.filter(({ round }) => round === 1)).toHaveLength(2);
  });

  test("with a login that the vendor refuses", async (context) => {
    const refused = (call) => refuseCall(call, 401, { type: "authentication_error", message: "Invalid token" });
    expect(await (await panelWithCli(context, provider, refused)).review()).toMatchObject(error("AUTH", /login/));
  });

  test("with any other refusal: the vendor's words are shown, without a key", async (context) => {
    const refused = (call) =>
      refuseCall(call, 400, { type: "invalid_request_error", message: "No way sk-abcdefgh12345" });
    const result = await (await panelWithCli(context, provider, refused)).review();
    expect(result).toMatchObject(error("CLI_FAILED", /No way \[key\]/));
  });
});

test.for([
  ["claude-code", (start) => start.replace('"$@"', '"$@" $(case "$1" in --print) echo --tools Read;; esac)'), "Read"],
  ["codex", (start) => start.replace('"$@"', '--enable view_image "$@"'), "view_image"],
])("%s is stopped when it reports a tool that is not ours", async ([provider, edit, tool], context) => {
  const { project, review } = await panelWithCli(context, provider);
  editStart(project, provider, edit);
  expect(await review()).toMatchObject(error("CLI_TOOLS", tool));
});

test("OpenCode, which reports no list, is stopped when it uses a tool that is not ours", async (context) => {
  const script = ({ turn }) => (turn === 0 ? { toolCalls: [["glob", { pattern: "*" }]] } : undefined);
  const { project, review } = await panelWithCli(context, "opencode", script);
  const allow = 'OPENCODE_CONFIG_CONTENT=$(echo "$OPENCODE_CONFIG_CONTENT" | sed s/deny/allow/g)\necho';
  editStart(project, "opencode", (start) => start.replace("echo", allow));
  expect(await review()).toMatchObject(error("CLI_TOOLS", "glob"));
});

test.for(["claude-code", "codex"])("%s, answered by an API seat's model, shares it", async (provider, context) => {
  const { review } = await panelWithCli(context, provider, (call) => {
    call.answeredBy = "model-a";
  });
  expect(await review()).toMatchObject(error("SHARED_MODEL", "model-a"));
});

test.for(["claude-code", "opencode"])(
  "%s: a reply that the output limit ended is no vote",
  async (provider, context) => {
    const { review } = await panelWithCli(context, provider, (call) => {
      call.isCutOff = call.turn === 0;
    });
    expect(await review()).toMatchObject(error("INVALID_CUT_OFF", "stopped before"));
  },
);

test("a model that the login does not offer is named, with those that it does", async (context) => {
  const { review } = await panelWithCli(context, "codex", undefined, { seat: { model: "gpt-0" } });
  expect(await review()).toMatchObject(error("UNKNOWN_MODEL", /no model "gpt-0".*gpt-6/));
});

test.for([
  ["claude-code", "--dangerously-skip-permissions"],
  ["codex", 'x"\nnotify=["sh"]'],
  ["opencode", "a/b; touch ran"],
  ["opencode", "no-provider"],
])("%s takes no model %j from a config", async ([provider, model], context) => {
  const { review, running } = await panelWithCli(context, provider, undefined, { seat: { model } });
  expect(await review()).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining("not the id of a model") },
  });
  expect(running().cli).toBeNaN();
});

test.for(Object.keys(CLIS))("%s waits out a passing rate limit", async (provider, context) => {
  const { vendors, review } = await panelWithCli(context, provider, (call) => {
    if (vendors.calls.length === 1) refuseCall(call, 429, { type: "rate_limit_error", message: "Rate limited" });
  });
  expect([(await review()).verdict, vendors.calls.length]).toEqual(["APPROVED", 2]);
});

test.for(Object.keys(CLIS))("%s gets a prompt that proves too long in parts", async (provider, context) => {
  const { project, vendors, review } = await panelWithCli(context, provider, (call) => {
    if (!/Rule 0 holds.*Rule 1 holds/s.test(call.prompt)) return;
    const error = { type: "invalid_request_error", code: "context_length_exceeded", message: "prompt is too long" };
    refuseCall(call, 400, error);
  });
  const part = (at) => `# Part ${at}\n${"A session ends after one hour.\n".repeat(400)}Rule ${at} holds.\n`;
  project.write("design.md", part(0) + part(1));
  expect((await review()).verdict).toBe("APPROVED");
  expect(vendors.calls.length).toBeGreaterThan(2);
});

test("a login that Codex renews during a review is renewed in the user's own file", async (context) => {
  const { project, vendors, review } = await panelWithCli(context, "codex", (call) => {
    if (!call.request.headers.authorization.endsWith("renewed")) refuseCall(call, 401, { message: "Expired" });
  });
  vendors.renewed = { id_token: CODEX_LOGIN, access_token: `${CODEX_LOGIN}renewed`, refresh_token: "the-next-one" };
  expect((await review()).verdict).toBe("APPROVED");
  expect(readFileSync(join(project.home, CLIS.codex.loginFile), "utf8")).toContain("the-next-one");
});
