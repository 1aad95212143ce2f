import { APIS } from "@xp-gate/core";
import { describe, expect, test } from "vitest";
import { approve, blocker, configFor, eventsOf, fail, lookUp, refuse } from "../support/provider.js";
import { branchWithPanel } from "../walkthrough/panel.js";

const READ = ["read_file", { path: "use.js" }];
const SEARCH = ["search", { pattern: "total", path: "use.js" }];
const CALL_AS_TEXT = '<tool_call>{"name": "read_file", "arguments": {"path": "use.js"}}</tool_call>';

describe.each(APIS)("over %s", (api) => {
  /** A change under review, whose technical seat follows `script`. */
  async function change(script) {
    const { project, provider, walk } = await branchWithPanel({ "use.js": "print(total(cart));\n" });
    const config = configFor(provider.url);
    config.providers.p.api = api;
    project.write(".delphi-config.json", config);
    project.commit({ "total.js": "export function total(cart, tax) {}\n" }, "The first wording");
    const follow = (next) => {
      provider.script = (call) => (call.role === "technical" ? next(call) : undefined);
    };
    follow(script);
    return { project, walk, follow, turns: () => provider.calls.filter(({ role }) => role === "technical") };
  }

  test("an invalid reply changes neither the tools nor what was sent before", async () => {
    const { walk, turns } = await change(({ turn }) => [lookUp(READ), '{"verdict": "APPROVED" "findings"}'][turn]);
    expect((await walk()).verdict).toBe("APPROVED");
    const [first, second, third] = turns();
    expect(third.prompt).toContain("could not be used");
    expect(first.tools).toContain("read_file");
    expect(third.body.tools).toEqual(first.body.tools);
    expect(third.messages.slice(0, second.messages.length)).toEqual(second.messages);
    expect(JSON.stringify(third.body)).not.toMatch(/json_schema|tool_choice/);
  });

  test("a stored conversation resumes with its own opening after the commit message is reworded", async () => {
    const { project, walk, follow, turns } = await change((call) =>
      call.turn === 0 ? lookUp(READ) : fail(call, 401, "No"),
    );
    expect((await walk()).verdict).toBe("PROCESS_BLOCK");
    project.git("commit", "--amend", "--message", "The second wording");
    follow(() => undefined);
    expect((await walk()).verdict).toBe("APPROVED");
    const [, stopped, resumed, ...more] = turns();
    expect(stopped.prompt).toContain("The first wording");
    expect(JSON.stringify(stopped.body)).toContain("Thought 0.");
    expect([resumed.body, more]).toEqual([stopped.body, []]);
  });

  test.for([CALL_AS_TEXT, "I will check the callers first."])("after %j a real call is asked for", async (text) => {
    const { walk, turns } = await change(({ turn }) => [text, lookUp(READ)][turn]);
    expect(await walk()).toMatchObject({ verdict: "APPROVED", opened: { technical: ["read use.js"] } });
    expect(turns()[1].messages.at(-1).text).toContain("as a real tool call");
    expect(turns()[1].tools).toEqual(turns()[0].tools);
  });

  test.for([CALL_AS_TEXT, `${CALL_AS_TEXT}\n${JSON.stringify(approve())}`, "我先查看一下调用方。"])(
    "after %j an approval with nothing read fails the seat, and the next run asks afresh",
    async (text) => {
      const { walk, follow, turns } = await change(({ turn }) => [text][turn]);
      expect(await walk()).toMatchObject({ error: { code: "INVALID_NO_CALL" }, evidence: [] });
      follow(() => undefined);
      expect([(await walk()).verdict, turns().at(-1).turn]).toEqual(["APPROVED", 0]);
    },
  );

  test("a refusal needs no look-up, whatever was announced", async () => {
    const finding = blocker("No default for tax", "total(cart, tax)");
    const { walk } = await change(({ turn }) => ["Let me look at the callers.", refuse([finding])][turn]);
    expect((await walk(["--max-rounds", "1"])).findings).toMatchObject([{ title: finding.title }]);
  });

  test("a seat that gave no verdict, in whatever words, may still look things up", async () => {
    const { walk, turns } = await change(
      ({ turn }) => ["Erst die Aufrufer.", lookUp(READ), "Noch eins.", lookUp(SEARCH)][turn],
    );
    expect((await walk()).opened.technical).toHaveLength(2);
    expect(turns()[1].messages.at(-1).text).toContain("make a real tool call");
  });

  test("call ids that a server repeats go back unique, each with its own result", async () => {
    const { walk, turns } = await change((call) => {
      if (call.turn > 1) return;
      const given = [[READ, SEARCH], [["list_files", {}]]][call.turn];
      const calls = given.map(([name, input]) => ({ id: "call_0", name, input: JSON.stringify(input) }));
      call.response.writeHead(200, { "content-type": "text/event-stream" });
      call.response.end(eventsOf(call, { calls, thought: "Hm.", finish: "tool_calls" }).join(""));
    });
    expect((await walk()).verdict).toBe("APPROVED");
    const sent = JSON.stringify(turns()[2].body.input ?? turns()[2].body.messages);
    const ids = [...sent.matchAll(/"(?:id|call_id|tool_call_id|tool_use_id)":"(?!rs_)(\w+)"/g)].map(
      (match) => match[1],
    );
    const [a, b, c] = new Set(ids);
    expect(ids).toEqual([a, b, a, b, c, c]);
    expect(sent).toContain("Hm.");
  });

  test("a repeated look-up is answered in one line, also after a resume", async () => {
    const reordered = ["search", '{ "path": "use.js", "pattern": "total" }'];
    const script = ({ turn }) => [lookUp(READ, SEARCH, READ), lookUp(["list_files", {}]), lookUp(reordered)][turn];
    const { walk, follow, turns } = await change((call) => (call.turn === 2 ? fail(call, 401, "No") : script(call)));
    await walk();
    follow(script);
    expect((await walk()).verdict).toBe("APPROVED");
    const repeated = expect.stringMatching(/^You have already made this call\.[^\n]*$/);
    const found = expect.stringContaining("use.js");
    expect(turns().at(-1).results).toEqual([expect.stringContaining("print("), found, repeated, found, repeated]);
  });
});
