import { APIS } from "@xp-gate/core";
import { describe, expect, test } from "vitest";
import { PLAIN_TEXT, raisesThen, steps } from "../review/scripts.js";
import { projectWithPanel } from "../support/project.js";
import { approve, configFor, eventsOf, fail, lookUp, refuse, stream, vote } from "../support/provider.js";
import { inTurn, refusing, replying, scriptedSeat } from "./seat.js";

const APPROVAL = JSON.stringify(approve());
const EVIDENCE = ".sprint-state/delphi-reviewed.json";
const LOGIN = "src/登录.js";
const SOURCE = "export const 保存 = (user) => store.put(user.name, user.password);";

/** Three turns of look-ups, the first with two calls at once. */
const LOOK_UPS = [
  lookUp(["list_files", {}], ["search", { pattern: "保存" }]),
  lookUp(["read_file", { path: LOGIN }]),
  lookUp(["read_file", '{"path": "src/']),
];

/** Sends the events of a whole approval up to the one that ends it, and leaves the rest to `then`. */
const unfinished = (then) => (call) => {
  const events = eventsOf(call, { text: APPROVAL });
  const end = events.findIndex((event) => /finish_reason|response\.completed|message_delta/.test(event));
  call.response.writeHead(200, { "content-type": "text/event-stream" });
  return new Promise((sent) => call.response.write(events.slice(0, end).join(""), () => sent(void then(call))));
};

/** A failure inside a stream, as each vendor spells it. */
const ERROR_EVENTS = {
  "openai-chat": 'data: {"error":{"type":"server_error","message":"Overloaded"}}\n\n',
  "openai-responses":
    'event: response.failed\ndata: {"type":"response.failed","response":{"error":{"code":"server_error","message":"Overloaded"}}}\n\n',
  "anthropic-messages":
    'event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}\n\n',
};

const PASSING_FAULTS = [
  ["SERVER_ERROR", "a 500", refusing(500, "Oops")],
  ["RATE_LIMIT", "a rate limit", refusing(429, "Slow down")],
  ["CONNECTION", "a reset before the reply", ({ response }) => void response.destroy()],
  ["CONNECTION", "a reset before the last event", unfinished(({ response }) => response.destroy())],
  ["CUT_STREAM", "a close before the last event", unfinished(({ response }) => response.end())],
  ["OVERLOADED", "an error in the stream", unfinished(({ response, api }) => response.end(ERROR_EVENTS[api]))],
  ["BAD_REPLY", "half an event", unfinished(({ response }) => response.end('data: {"type":"mess\n\n'))],
  ["CUT_STREAM", "an empty 200", replying("")],
];

const LASTING_FAULTS = [
  ["AUTH", refusing(401, { type: "authentication_error", message: "invalid x-api-key" })],
  ["NO_CREDIT", refusing(400, "Your credit balance is too low")],
  ["CODING_PLAN", refusing(405, "Coding Plan is currently only available for Coding Agents")],
  ["UNKNOWN_MODEL", refusing(404, { type: "not_found_error", message: "model: model-a" })],
  ["CONTEXT_OVERFLOW", refusing(400, "prompt is too long: 213462 tokens > 200000 maximum")],
  ["CONTENT_FILTER", (call) => stream(call, APPROVAL, { finish: "content_filter" })],
  ["REDIRECT", replying("", 307, { location: "/elsewhere" })],
  ["NOT_FOUND", replying("<!doctype html><title>Sign in</title>")],
  ["REPLY_TOO_LARGE", (call) => stream(call, "x".repeat(11_000_000))],
];

describe.each(APIS)("over %s", (api) => {
  async function panel(script = undefined) {
    const { project, provider } = await projectWithPanel(script);
    const config = configFor(provider.url);
    Object.assign(config.providers.p, { api, retry_wait_seconds: 0 });
    project.write(".delphi-config.json", config);
    project.commit({ [LOGIN]: `${SOURCE}\n` });
    const turnsOf = (role) => provider.calls.filter((call) => call.role === role && call.round > 0);
    return { project, provider, turnsOf, review: (...flags) => project.review(["design.md", ...flags]) };
  }

  test("three approvals write the evidence, and the same review again sends nothing", async () => {
    const { project, provider, review } = await panel();
    const result = await review();
    expect(result).toMatchObject({ code: 0, verdict: "APPROVED", usage: { calls: 4 } });
    expect(result.experts.map((expert) => expert.resolved_model)).toEqual(["model-a", "model-b", "model-c"]);
    expect(project.exists(EVIDENCE)).toBe(true);
    expect(provider.calls.map((call) => [call.api, call.body.stream])).toEqual(Array(4).fill([api, true]));
    const probes = provider.probes.length;
    expect(await review()).toMatchObject({ code: 0, reused: true });
    expect([provider.calls.length, provider.probes.length]).toEqual([4, probes]);
  });

  test.each([
    ["agree", 1, "upheld"],
    ["disagree", 0, "withdrawn"],
  ])("a blocker goes to a ballot that begins with Round 1's request, and all %s", async (stance, code, status) => {
    const { project, review, turnsOf } = await panel(raisesThen(() => stance));
    expect(await review()).toMatchObject({ code, rounds_used: 2, findings: [{ status }] });
    expect(project.exists(EVIDENCE)).toBe(code === 0);
    const [first, ballot] = turnsOf("feasibility");
    expect(ballot.messages).toEqual([...first.messages, { from: "user", text: expect.stringContaining('"id":"F1"') }]);
  });

  test("seats look things up over several turns, in Round 1 and on the ballot, and then vote", async () => {
    const { review, turnsOf } = await panel((call) => {
      if (call.round === 2) return call.turn === 0 ? LOOK_UPS[1] : vote(call, "agree");
      return call.role === "technical" ? (LOOK_UPS[call.turn] ?? refuse([PLAIN_TEXT])) : undefined;
    });
    const result = await review();
    expect(result).toMatchObject({ code: 1, findings: [{ status: "upheld" }], usage: { calls: 12 } });
    const turns = turnsOf("technical");
    expect(turns.map(({ round, turn }) => `${round}.${turn}`)).toEqual(["1.0", "1.1", "1.2", "1.3", "2.0", "2.1"]);
    expect(turns.map(({ tools }) => tools)).toEqual(Array(6).fill(["read_file", "search", "list_files"]));
    expect(turns[3].results).toEqual(
      [LOGIN, `${LOGIN}:1: ${SOURCE}`, `1: ${SOURCE}`, "must be one JSON object"].map((text) =>
        expect.stringContaining(text),
      ),
    );
    for (const at of [1, 2, 3]) {
      const before = turns[at - 1].messages;
      expect(turns[at].messages.slice(0, before.length)).toEqual(before);
    }
    expect(turnsOf("architecture").at(-1).results).toEqual([expect.stringContaining(SOURCE)]);
  });

  test("a seat that never stops looking up has failed", async () => {
    const { project, review } = await panel((call) => (call.role === "technical" ? LOOK_UPS[1] : undefined));
    expect(await review()).toMatchObject({ code: 3, error: { code: "INVALID_NO_VOTE" } });
    expect(project.exists(EVIDENCE)).toBe(false);
  });

  test("a server that takes no tools reviews from the prompt, with a warning", async () => {
    const { review, turnsOf } = await panel((call) =>
      call.role === "technical" && call.tools.length > 0
        ? fail(call, 400, "model-b does not support tools")
        : undefined,
    );
    const result = await review();
    expect(result.code).toBe(0);
    expect(result.warnings.filter((warning) => warning.includes("no tools"))).toEqual([
      expect.stringContaining("technical seat (model-b)"),
    ]);
    expect(turnsOf("technical").map(({ tools }) => tools.length)).toEqual([3, 0]);
  });

  test.each([
    ["a failure", (call) => fail(call, 401, "Invalid API key")],
    ["a kill", (call, child) => unfinished(() => child.kill("SIGKILL"))(call)],
  ])("after %s between look-ups, the next run sends the same request and repeats no turn", async (_, stop) => {
    const { project, provider, review, turnsOf } = await panel();
    const script = (call) => (call.role === "technical" ? LOOK_UPS[call.turn] : undefined);
    provider.script = (call) => (call.turn === 2 ? stop(call, run.child) : script(call));
    const run = project.run(["review", "design.md"]);
    expect((await run).code).not.toBe(0);
    expect(project.exists(EVIDENCE)).toBe(false);

    provider.script = script;
    expect((await review()).code).toBe(0);
    const turns = turnsOf("technical");
    expect(turns.map(({ turn }) => turn)).toEqual([0, 1, 2, 2, 3]);
    expect(turns[3].body).toEqual(turns[2].body);
    expect(JSON.stringify(turns[3].body)).toMatch(/Thought 0.*Thought 1/);
  });

  test("an approval that the output limit ended is no vote, and the next run asks only that seat", async () => {
    const { project, provider, review } = await panel((call) =>
      call.role === "technical" ? stream(call, APPROVAL, { finish: "length" }) : undefined,
    );
    expect(await review()).toMatchObject({ code: 3, error: { code: "INVALID_CUT_OFF" } });
    expect(project.exists(EVIDENCE)).toBe(false);
    steps(provider);
    provider.script = () => undefined;
    expect((await review()).code).toBe(0);
    expect(steps(provider)).toEqual({ "round-1": 1, specification: 1 });
  });

  test("a seat that another seat's model answered for blocks the review", async () => {
    const { review } = await panel((call) =>
      call.role === "technical" ? stream(call, APPROVAL, { model: "model-a" }) : undefined,
    );
    expect(await review()).toMatchObject({ code: 3, error: { code: "SHARED_MODEL" } });
  });

  test.each(PASSING_FAULTS)("%s, from %s, is retried, and is no answer if it lasts", async (code, _, fault) => {
    const { ask, calls, provider } = await scriptedSeat(
      inTurn(fault, () => "The second try."),
      { api },
    );
    expect((await ask()).text).toBe("The second try.");
    expect(calls.map(({ body }) => body)).toEqual([calls[0].body, calls[0].body]);
    provider.script = fault;
    await expect(ask()).rejects.toMatchObject({ code });
  });

  test.each(LASTING_FAULTS)("%s is not retried", async (code, fault) => {
    const { ask, calls } = await scriptedSeat(fault, { api });
    await expect(ask()).rejects.toMatchObject({ code });
    expect(calls).toHaveLength(1);
  });

  test("a stream that stalls is no answer", async () => {
    const { ask } = await scriptedSeat(
      unfinished(() => {}),
      { api, timeout_seconds: 0.1 },
    );
    await expect(ask()).rejects.toThrow("sent nothing for 0.1 s");
  });

  test("a cancelled call hangs up", async () => {
    const { ask, calls } = await scriptedSeat(
      unfinished(() => {}),
      { api },
    );
    const stop = new AbortController();
    const asked = ask({}, { signal: stop.signal, onTokens: () => stop.abort() });
    await expect(asked).rejects.toMatchObject({ code: "CANCELLED" });
    await expect.poll(() => calls[0].response.destroyed, { timeout: 60_000 }).toBe(true);
  });

  test("the output limit that a thinking model needed is the first that the next run tries", async () => {
    const limitOf = ({ body }) => body.max_tokens ?? body.max_output_tokens;
    const thinks = (call) => replying(eventsOf(call, { thought: "Hmm.", finish: "length" }).join(""))(call);
    const { ask, calls, restart } = await scriptedSeat((call) => (limitOf(call) > 16_000 ? undefined : thinks(call)), {
      api,
    });
    await ask();
    await restart();
    await ask();
    expect(calls.map(limitOf)).toEqual([16_000, 32_000, 32_000]);
  });
});
