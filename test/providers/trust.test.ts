import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@xp-gate/core";
import { expect, test, vi } from "vitest";
import { requireConsentToChecks } from "../../packages/core/src/config/seating/trust.js";
import { REPOSITORY, scratchProject } from "../support/project.js";
import { AGENT_SEATS, allAt, LOCAL, lineup, openCodeWith, REMOTE, seatsOn } from "./configs.js";
import { KEY } from "./seat.js";

const env = { MY_KEY: KEY, OTHER_KEY: "other-0123456789" };
const ALLOWED = "../home/.config/xp-gate/allowed.json";
const REFUSED = { code: "DelphiSetupError", message: expect.stringContaining("came with the repository") };
const sending = (p = {}) => ({
  providers: { p: { base_url: REMOTE, api_key: "${MY_KEY}", ...p } },
  experts: seatsOn("p"),
});

function cloned(config, files = {}) {
  const project = scratchProject();
  project.commit({ ".delphi-config.json": config, ...files });
  return project;
}

test.each([
  ["a variable as its key", {}, `variable MY_KEY to ${REMOTE}`],
  ["a file as its key", { api_key: "{file:~/.gitconfig}" }, "home/.gitconfig to"],
  ["a variable in a header", { api_key: "none", headers: { a: "{env:MY_KEY}" } }, "variable MY_KEY"],
  ["a variable deep in the body", { api_key: "none", body: { a: [{ b: "x ${MY_KEY}" }] } }, "variable MY_KEY"],
  ["a variable in its host name", { api_key: "none", base_url: "https://${MY_KEY}.example.test" }, "variable MY_KEY"],
  ["a variable to a name that only starts like loopback", { base_url: "http://localhost.example.test" }, "MY_KEY"],
  ["a variable to a host behind a loopback user name", { base_url: "http://127.0.0.1@example.test" }, "MY_KEY"],
])("a tracked config may not send %s unasked", async (_, provider, words) => {
  const project = cloned(sending(provider));
  project.write("../home/.gitconfig", "[core]");
  const error = await lineup(project, {}, { env }).catch((thrown) => thrown);
  expect(error).toMatchObject(REFUSED);
  expect(error.message).toContain(words);
  expect(error.message).toContain("--config");
  expect(error.message).not.toContain(KEY);
});

test("nothing is asked of an untracked or named config, for loopback, or for a key that the file itself holds", async () => {
  const untracked = scratchProject();
  untracked.write(".delphi-config.json", sending());
  expect(await lineup(untracked, {}, { env })).toEqual(allAt(REMOTE));
  expect(await lineup(cloned(sending()), { config: ".delphi-config.json" }, { env })).toEqual(allAt(REMOTE));
  expect(await lineup(cloned(sending({ base_url: LOCAL })), {}, { env })).toEqual(allAt(LOCAL));
  expect(await lineup(cloned(sending({ api_key: "team-key" })), {}, { env })).toEqual(allAt(REMOTE));
});

test("a yes is kept for that variable and that endpoint, and a no is not kept", async () => {
  const project = cloned(sending());
  await expect(lineup(project, {}, { env, confirm: async () => false })).rejects.toMatchObject(REFUSED);
  const confirm = vi.fn(async () => true);
  await lineup(project, {}, { env, confirm });
  expect(confirm.mock.calls).toEqual([[expect.stringContaining(`would send the variable MY_KEY to ${REMOTE}. Allow`)]]);
  expect(await lineup(project, {}, { env })).toEqual(allAt(REMOTE));
  expect(project.read(ALLOWED)).not.toContain(KEY);

  for (const change of [{ api_key: "${OTHER_KEY}" }, { base_url: "https://other.example.test/v1" }]) {
    project.commit({ ".delphi-config.json": sending(change) });
    await expect(lineup(project, {}, { env })).rejects.toMatchObject(REFUSED);
  }
});

test("the question shows the host that the key would really go to", async () => {
  const project = cloned(sending({ base_url: "https://other.example.test\\@api.example.test/v1" }));
  await expect(lineup(project, {}, { env })).rejects.toThrow("MY_KEY to https://other.example.test");
});

test("a dry run cannot be made to print a variable as a host name", async () => {
  const project = cloned(sending({ base_url: "https://${MY_KEY}.example.test" }));
  await expect(lineup(project, {}, { env, dryRun: true })).rejects.toThrow("https://<variable MY_KEY>.example.test");
  expect(await lineup(cloned(sending()), {}, { env, dryRun: true })).toEqual(allAt(REMOTE));
});

test("a yes in a file of version 1 still holds", async () => {
  const project = cloned(sending());
  project.write(ALLOWED, readFileSync(join(REPOSITORY, "test/fixtures/allowed.v1.json")));
  expect(await lineup(project, {}, { env })).toEqual(allAt(REMOTE));
});

test("an untracked link to a tracked config counts as tracked", async () => {
  const project = scratchProject();
  project.commit({ "team.json": sending() });
  symlinkSync("team.json", join(project.root, ".delphi-config.json"));
  await expect(lineup(project, {}, { env })).rejects.toMatchObject(REFUSED);
});

test("a tracked opencode.json cannot redirect a key that stands in the user's own", async () => {
  const project = scratchProject();
  project.write(".delphi-config.json", { experts: AGENT_SEATS });
  project.write("../home/.config/opencode/opencode.json", openCodeWith({ baseURL: REMOTE, apiKey: KEY }));
  expect(await lineup(project)).toEqual(allAt(REMOTE));
  project.commit({ "opencode.json": { provider: { oc: { options: { baseURL: "https://other.example.test" } } } } });
  await expect(lineup(project)).rejects.toMatchObject(REFUSED);
});

test("a tracked config's checks need a yes, which holds for those commands in that project", async () => {
  const consent = (project, options = {}, path = undefined) =>
    requireConsentToChecks(loadConfig({ ...project, cwd: project.root, path }), { env: project.env, ...options });
  const config = { checks: ["npm test", "ruff\ncheck"] };
  const project = cloned(config);
  await expect(consent(project)).rejects.toThrow('would run the command "npm test", and the command "ruff\\ncheck".');
  expect(await consent(project, {}, ".delphi-config.json")).toEqual([]);
  await consent(project, { confirm: async () => true });
  expect(await consent(project)).toEqual([]);
  await expect(consent(cloned(config), { env: project.env })).rejects.toMatchObject(REFUSED);
  project.commit({ ".delphi-config.json": { checks: ["npm test", "make"] } });
  await expect(consent(project)).rejects.toThrow('would run the command "make". Nothing was run.');
});

test("doctor brings up the checks that a review would refuse to run", async () => {
  const { code, stdout } = await cloned({ checks: ["npm test"] }).run(["doctor"]);
  expect([code === 0, stdout]).toEqual([false, expect.stringContaining('would run the command "npm test"')]);
});
