import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, test } from "vitest";
import { BIN, DESIGN, projectWithPanel } from "../support/project.js";
import { deferred } from "./agent.js";
import { startMcp } from "./drivers.js";
import { expectApproval, hold, investigate, REVIEW, toolScenarios } from "./scenarios.js";

toolScenarios(startMcp);

/** A call, and a promise for the first line of progress that it hears. */
function callWithProgress(host, args) {
  const heard = deferred();
  return { ...host.call(args, { onprogress: heard.resolve }), heard: heard.promise };
}

test("progress names the round and the seats, and stdout holds nothing but the protocol", async (context) => {
  const setting = await projectWithPanel();
  const host = await startMcp(context, setting);
  const notes = [];
  await host.call(REVIEW, { onprogress: (note) => notes.push(note) }).text;
  expect(notes.map(({ progress }) => progress)).toEqual(notes.map((_, at) => at + 1));
  expect(notes.map(({ message }) => message)).toContain(
    "Round 1: architecture answered, technical answered, feasibility answered",
  );
  expect(host.errors.map(String).filter((error) => !error.includes("progress notification"))).toEqual([]);
});

test("progress shows what each seat opens", async (context) => {
  const setting = await projectWithPanel();
  investigate(setting);
  const host = await startMcp(context, setting);
  let lines = "";
  await host.call(REVIEW, { onprogress: ({ message }) => (lines += `${message}\n`) }).text;
  for (const opened of ["search hashPassword", "list .", "read src/hash.js"]) {
    expect(lines).toContain(`technical ${opened}`);
  }
});

test("progress goes on while the models are silent", async (context) => {
  const setting = await projectWithPanel();
  const host = await startMcp(context, setting);
  const { release } = hold(setting.provider);
  const lines = [];
  const onprogress = ({ message }) => {
    if (message.includes("feasibility asking") && message === lines.at(-1)) release();
    lines.push(message);
  };
  expect(await host.call(REVIEW, { onprogress }).text).toContain("APPROVED");
});

test("cancelling the call that joined a review stops that review", async (context) => {
  const setting = await projectWithPanel();
  const host = await startMcp(context, setting);
  const { arrived } = hold(setting.provider);
  await host.giveUp(REVIEW);
  const joined = callWithProgress(host, REVIEW);
  const [held] = await Promise.all([arrived, joined.heard]);
  joined.cancel();
  await Promise.all(held.map(({ closed }) => closed));
  expect(setting.provider.calls).toHaveLength(3);
});

test("a second server waits for the first one's review, and takes its verdict", async (context) => {
  const setting = await projectWithPanel();
  const [first, second] = await Promise.all([startMcp(context, setting), startMcp(context, setting)]);
  const { arrived, release } = hold(setting.provider);
  await first.giveUp(REVIEW);
  await arrived;
  const onprogress = ({ message }) => message.startsWith("Waiting for another run") && release();
  expectApproval(await second.call(REVIEW, { onprogress }).text, setting);
  expect(setting.provider.calls).toHaveLength(4);
});

test("a call that joins after the file changed gets a vote on the new text", async (context) => {
  const { project, provider } = await projectWithPanel();
  const host = await startMcp(context, { project });
  const { arrived, release } = hold(provider);
  host.call(REVIEW);
  await arrived;
  project.write("design.md", `${DESIGN}\nAccounts lock for an hour.\n`);
  const joined = callWithProgress(host, REVIEW);
  await joined.heard;
  release();
  expect(await joined.text).toContain("APPROVED");
  expect(provider.calls.filter((call) => call.round === 2 && call.prompt.includes("Accounts lock"))).toHaveLength(3);
});

test("the phrase for a walkthrough reviews the commits", async (context) => {
  const { project, provider } = await projectWithPanel();
  const base = project.commit({ "src/sum.js": "export const sum = (a, b) => a + b;\n" });
  const head = project.commit({ "src/sum.js": "export const sum = (a, b) => b + a;\n" });
  const host = await startMcp(context, { project });
  expect(await host.call({ subject: "code walkthrough", base }).text).toContain("APPROVED");
  expect(provider.calls[0].prompt).toContain("b + a");
  expect(project.json(".code-walkthrough-result.json").commit).toBe(head);
});

test("a server started outside the project finds it by the client's roots", async (context) => {
  const setting = await projectWithPanel();
  const host = await startMcp(context, { ...setting, cwd: setting.project.home, capabilities: { roots: {} } });
  const roots = [{ uri: pathToFileURL(setting.project.root).href }];
  host.client.setRequestHandler(ListRootsRequestSchema, () => ({ roots }));
  expectApproval(await host.call(REVIEW).text, setting);
});

test("a server started in the home folder with no roots asks for cwd", async (context) => {
  const setting = await projectWithPanel();
  const host = await startMcp(context, { ...setting, cwd: setting.project.home });
  expect(await host.call({ subject: DESIGN }).text).toContain("cwd set to its folder");
  expect(await host.call({ ...REVIEW, cwd: setting.project.root, writeEvidence: "false" }).text).toContain("APPROVED");
  expect(setting.project.exists(".sprint-state")).toBe(false);
});

test("the server ends when stdin closes, even with a review running on after a time-out", async () => {
  const { project, provider } = await projectWithPanel();
  const { arrived } = hold(provider);
  const server = spawn(process.execPath, [BIN, "mcp"], { cwd: project.root, env: project.env });
  onTestFinished(() => void server.kill());
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({ id: 1, method: "tools/call", params: { name: "delphi-review", arguments: REVIEW } });
  await arrived;
  send({ method: "notifications/cancelled", params: { requestId: 1, reason: "Request timed out" } });
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
});
