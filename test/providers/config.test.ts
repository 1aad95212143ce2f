import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { loadConfig } from "@xp-gate/core";
import { describe, expect, test } from "vitest";
import {
  AGENT_SEATS,
  allAt,
  LOCAL,
  lineup,
  openCodeWith,
  PLAIN,
  PROVIDERS,
  projectWith,
  REMOTE,
  seatsOn,
  USER_CONFIG,
} from "./configs.js";
import { KEY, panelOf, scriptedSeat } from "./seat.js";

const OTHER = { providers: PROVIDERS, experts: seatsOn("p", ["x", "y", "z"]) };
const LIST = Object.entries(PLAIN.experts).map(([role, seat]) => ({ role, ...seat }));
const withSeat = (seat) => ({ ...PLAIN, experts: { ...PLAIN.experts, technical: seat && { provider: "p", ...seat } } });
const withProvider = (p) => ({ ...PLAIN, providers: { p: { base_url: REMOTE, api_key: KEY, ...p } } });

test.each([
  ["seats at the top level", PLAIN],
  ["an active profile", { active_profile: "work", profiles: { default: OTHER, work: PLAIN } }],
  ["a profile named default", { profiles: { other: OTHER, default: PLAIN } }],
  ["an only profile", { profiles: { mine: PLAIN } }],
  ["a profile on shared providers", { providers: PROVIDERS, profiles: { default: { experts: PLAIN.experts } } }],
  ["a profile's provider over a shared one", { providers: { p: { base_url: REMOTE } }, profiles: { default: PLAIN } }],
  ["a list of seats in any order", { providers: PROVIDERS, experts: LIST.toReversed() }],
  ["a URL without /v1 or a scheme", { ...PLAIN, providers: { p: { base_url: "localhost:11434" } } }],
  ["a provider named local, with an endpoint", { providers: { local: PROVIDERS.p }, experts: seatsOn("local") }],
  ["the older package's other keys", { ...PLAIN, num_experts: 3, consensus: { distinct_models_required: true } }],
  ["remarks as keys, and null for unset", { ...PLAIN, _note: "x", "//": "x", description: "x", ignore: null }],
])("a config with %s seats the panel without a warning", async (_, config) => {
  const project = projectWith(config);
  expect(await lineup(project)).toEqual(allAt(LOCAL));
  expect((await panelOf(project)).warnings).toEqual([]);
});

describe("a seat that names an OpenCode agent", () => {
  test("takes its model and its endpoint from opencode.json", async () => {
    const project = projectWith({ experts: AGENT_SEATS }, { "opencode.json": openCodeWith({ baseURL: LOCAL }) });
    expect(await lineup(project)).toEqual(allAt(LOCAL));
  });

  test("reads the project's file over the user's, and keeps the slashes of a model", async () => {
    const project = projectWith(
      { experts: AGENT_SEATS },
      {
        "../home/.config/opencode/opencode.json": openCodeWith({ baseURL: LOCAL }),
        "opencode.jsonc": '{ // mine\n "agents": { "delphi-reviewer-technical": { "model": "oc/org/b2#high" } }, }',
      },
    );
    expect(await lineup(project)).toEqual(allAt(LOCAL, ["a", "org/b2", "c"]));
  });

  test("may have its provider in the config", async () => {
    const config = { providers: { oc: PROVIDERS.p }, experts: AGENT_SEATS };
    expect(await lineup(projectWith(config, { "opencode.json": openCodeWith({}) }))).toEqual(allAt(LOCAL));
  });
});

test.each([
  ["${MY_KEY}", { MY_KEY: KEY }],
  ["{env:MY_KEY}", { MY_KEY: ` ${KEY}\r\n` }],
  ["$MY_KEY", { MY_KEY: KEY }],
  [`Bearer ${KEY}`, {}],
  ["{file:密钥 file}", {}],
  ["{file:~/key}", {}],
])("the key %s is sent as its value", async (api_key, env) => {
  const { project, restart, ask, calls } = await scriptedSeat(undefined, {}, env);
  project.write("密钥 file", `\ufeff${KEY}\r\n`);
  project.write("../home/key", KEY);
  project.write(
    ".delphi-config.json",
    project.read(".delphi-config.json").replace(KEY, () => api_key),
  );
  await restart();
  await ask();
  expect(calls[0].request.headers.authorization).toBe(`Bearer ${KEY}`);
});

const CONFIG_ERRORS = [
  [{ ...PLAIN, num_experts: 2 }, /:\d+: num_experts must be 3/],
  [{ ...PLAIN, consensus: { threshold_percent: 89 } }, /:\d+: consensus.threshold_percent must be from 90 to 100/],
  [{ ...PLAIN, consensus: { max_review_rounds: 0 } }, /max_review_rounds must be a whole number from 1 to 5/],
  [{ ...PLAIN, consensus: { max_review_rounds: 6 } }, /max_review_rounds must be a whole number from 1 to 5/],
  [withSeat({ model: " A " }), /:\d+: experts.technical has the same model as the architecture seat/],
  [withSeat({ model: "${MODEL_B}" }), /experts.technical still has the placeholder "\$\{MODEL_B\}"/],
  [withSeat({ model: "YOUR_PROVIDER/b" }), /still has the placeholder/],
  [withSeat({}), /experts.technical has no model/],
  [withSeat(undefined), /experts has no technical seat. Add it/],
  [withSeat({ model: "b", max_tokens: "8000" }), /experts.technical.max_tokens must be a whole number.*without quotes/],
  [withSeat({ model: "b", max_tokens: 9000, context_tokens: 8000 }), /leaves no room for the prompt/],
  [withSeat({ model: "b", prices: { input: 1 } }), /prices.output must be a number/],
  [withSeat({ provider: "local", model: "b" }), /"local", which has no endpoint. Add/],
  [{ ...PLAIN, experts: { ...PLAIN.experts, security: {} } }, /experts.security is no seat/],
  [{ ...PLAIN, experts: LIST.slice(1) }, /experts lists 2 seats/],
  [{ ...PLAIN, experts: [LIST[0], LIST[0], LIST[2]] }, /has no technical seat/],
  [{ active_profile: "wrok", profiles: { work: PLAIN } }, /no profile "wrok".*one of: work/],
  [{ ...PLAIN, ignore: "dist/**" }, /ignore must be a list/],
  [{ ...PLAIN, gates: { edit: "yes" } }, /gates.edit must be true or false/],
  [{ ...PLAIN, gates: { push: { branches: [] } } }, /gates.push.branches must name a branch/],
  [withProvider({ base_url: KEY }), /providers.p.base_url is not an http or https URL/],
  [withProvider({ base_url: "https://YOUR_ENDPOINT/v1" }), /base_url still has a placeholder/],
  [withProvider({ api_key: `\${${KEY}}` }), /api_key has a reference that is no variable's name/],
  [withProvider({ api_key: `${KEY}\nmore` }), /api_key holds a line break/],
  [withProvider({ headers: { "X Team": KEY } }), /headers has a name that no header can have/],
  [withProvider({ concurrency: 0 }), /concurrency must be a whole number from 1 up/],
  [withProvider({ timeout_seconds: 60_000 }), /timeout_seconds must be above 0 and 3600 at most/],
  [[PLAIN], /the config must be an object/],
  [`{\n  "api_key": "${KEY}"\n  "b": 1 }`, /json:3:3: a comma is missing/],
  [`{ "api_key": ${KEY} }`, /json:1:14: this is not JSON/],
  ["{ “experts”: {} }", /json:1:3: these are single or curly quotes/],
  ['{ "experts"：{} }', /： is a full-width mark. Use :/],
  ['{ "api_key": "{file:C:\\keys\\key}" }', /a backslash stands alone/],
  ["```json\n{}\n```", /Markdown code fence/],
  [" \n", /is empty/],
  ['{ "num_experts": NaN }', /json:1:18: this is not JSON/],
  ["# mine\n{}", /a comment starts with \/\//],
  ['{ "experts": {', /a \{ is never closed/],
  [Uint8Array.of(0x50, 0x4b, 3, 4, 0, 0, 0, 0), /is not UTF-8 text/],
];

const SETUP_ERRORS = [
  [undefined, /There is no .delphi-config.json.*xp-gate init --global/],
  ["{}", /names no experts/],
  [withProvider({ api_key: "${MY_KEY}" }), /:\d+: providers.p.api_key needs the variable MY_KEY, which is not set/],
  [withProvider({ api_key: "{file:key.txt}" }), /needs the file .*key.txt, which is missing or empty/],
  [withProvider({ api_key: undefined }), /has no key. Set api_key/],
  [withProvider({ api_key: "YOUR_API_KEY" }), /has a placeholder for a key/],
  [withSeat({ provider: "q", model: "b" }), /experts.technical uses the provider "q", which has no endpoint/],
  [withSeat({ provider: undefined, model: "b" }), /experts.technical has no provider/],
  [{ experts: AGENT_SEATS }, /agent "delphi-reviewer-architecture", which has no model/],
  [{ ...PLAIN, providers: { p: { base_ulr: LOCAL } } }, /has no endpoint.*\n.*unknown keys.*providers.p.base_ulr/],
];

describe.each([
  ["DelphiConfigError", CONFIG_ERRORS],
  ["DelphiSetupError", SETUP_ERRORS],
])("a %s", (code, cases) => {
  test.each(cases.map(([config, message]) => [message, config]))(
    "says %s, and shows no key",
    async (message, config) => {
      const error = await lineup(projectWith(config)).catch((thrown) => thrown);
      expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
      expect(error.message).toContain(".delphi-config.json");
      expect(error.message).not.toContain(KEY);
    },
  );
});

test("an error gives the line of the key", async () => {
  const project = projectWith('{\n  "consensus": {\n    "max_review_rounds": 9\n  }\n}');
  await expect(lineup(project)).rejects.toThrow(`${join(project.root, ".delphi-config.json")}:3: consensus.max_review`);
});

test("a key file that is a pipe is refused, not waited for", async () => {
  const project = projectWith(withProvider({ api_key: "{file:pipe}" }));
  execFileSync("mkfifo", [join(project.root, "pipe")]);
  await expect(lineup(project)).rejects.toThrow("Name a small text file");
});

test.each([
  [{ ...PLAIN, consensus: { cross_provider_required: true } }, /^cross_provider_required_ignored/],
  [
    { ...withSeat({ model: "b", max_token: 1 }), "col\u001b[2Jor": [] },
    /ignored: experts.technical.max_token, color\./,
  ],
  [JSON.stringify(PLAIN).replace('"model":"b"', '"model":"x","model":"b"'), /sets experts.technical.model twice/],
])("a harmless slip only warns (%#)", async (config, warning) => {
  const project = projectWith(config);
  expect((await panelOf(project)).warnings).toEqual([expect.stringMatching(warning)]);
  expect(await lineup(project)).toEqual(allAt(LOCAL));
});

test("a seat's limits and prices go over its provider's, and the channel follows the address", async () => {
  const prices = { input: 1, output: 2 };
  const { seats } = await panelOf(
    projectWith({
      providers: { p: { base_url: LOCAL, context_tokens: 8192, prices }, far: { base_url: REMOTE, api_key: "none" } },
      experts: {
        architecture: { provider: "p", model: "a" },
        technical: { provider: "p", model: "b", context_tokens: 200_000, prices: { input: 3, output: 4, cached: 0 } },
        feasibility: { provider: "far", model: "c", max_tokens: 64_000 },
      },
    }),
  );
  expect(seats).toMatchObject([
    { channel: "local", contextTokens: 8192, maxTokens: 2048, prices },
    { channel: "local", contextTokens: 200_000, maxTokens: 16_000, prices: { input: 3, output: 4, cached: 0 } },
    { channel: "external", contextTokens: 128_000, maxTokens: 64_000, prices: undefined },
  ]);
});

test("a dry run needs no key", async () => {
  expect(await lineup(projectWith(withProvider({ api_key: "${UNSET}" })), {}, { dryRun: true })).toEqual(allAt(REMOTE));
});

describe("the file", () => {
  const XYZ = allAt(LOCAL, ["x", "y", "z"]);

  test("is the named one, else the project's, else the user's", async () => {
    const project = projectWith(PLAIN, { "other.json": OTHER, [USER_CONFIG]: OTHER });
    expect(await lineup(project, { config: "other.json" })).toEqual(XYZ);
    expect(await lineup(project)).toEqual(allAt(LOCAL));
    expect(await lineup(projectWith(undefined, { [USER_CONFIG]: OTHER }))).toEqual(XYZ);
    await expect(lineup(project, { config: "gone.json" })).rejects.toThrow(/gone.json does not exist/);
  });

  test("of the user is under XDG_CONFIG_HOME when that is set", async () => {
    const project = projectWith(undefined, { "xdg/xp-gate/.delphi-config.json": OTHER, [USER_CONFIG]: PLAIN });
    expect(await lineup(project, {}, { env: { XDG_CONFIG_HOME: join(project.root, "xdg") } })).toEqual(XYZ);
  });

  test("of a project that names no seats gives the settings, and the user's gives the panel", async () => {
    const project = projectWith({ ignore: ["dist/**"], consensus: { max_review_rounds: 2 } }, { [USER_CONFIG]: OTHER });
    expect(loadConfig({ ...project, cwd: project.root })).toMatchObject({ ignore: ["dist/**"], maxRounds: 2 });
    expect(await lineup(project)).toEqual(XYZ);
  });
});

describe("the panel", () => {
  const sourceNamed = (name, hasPanel = true) => ({
    name,
    panel: hasPanel ? seatsOn(name) : undefined,
    model: async ({ provider }, settings) =>
      provider === name ? { endpoint: name, channel: "local", ...settings } : undefined,
  });
  const sources = [sourceNamed("embedded"), sourceNamed("host")];
  const flags = { baseUrl: "http://localhost:8000", models: ["a", " b", "c "] };

  test.each([
    ["--embedded", { embedded: true }, sources, "embedded"],
    ["--base-url", flags, sources, "http://localhost:8000/v1"],
    ["the host", {}, sources, "host"],
    ["the config", {}, [sources[0], sourceNamed("host", false)], LOCAL],
    ["a named config, even in a host", { config: ".delphi-config.json" }, sources, LOCAL],
    ["a named profile, even in a host", { profile: "default" }, sources, LOCAL],
  ])("comes from %s before all that follow", async (_, request, offered, endpoint) => {
    expect(await lineup(projectWith(PLAIN), request, { sources: offered })).toEqual(allAt(endpoint));
  });

  test("cannot be both --embedded and --base-url", async () => {
    const both = panelOf(projectWith(undefined), { embedded: true, ...flags }, { sources });
    await expect(both).rejects.toThrow("Give one of them");
  });

  test("of --embedded takes the config's own embedded seats, with their settings", async () => {
    const project = projectWith({ providers: { embedded: { temperature: 0 } }, experts: seatsOn("embedded", "xyz") });
    const { seats } = await panelOf(project, { embedded: true }, { sources });
    expect(seats[0]).toMatchObject({ model: "x", endpoint: "embedded", temperature: 0, folder: project.root });
  });

  test("of --embedded is not stopped by a broken panel that it does not use, unless that was named", async () => {
    const project = projectWith(withSeat(undefined));
    expect(await lineup(project, { embedded: true }, { sources })).toEqual(allAt("embedded"));
    const named = { embedded: true, config: ".delphi-config.json" };
    await expect(lineup(project, named, { sources })).rejects.toThrow("has no technical seat");
  });

  test("may mix a host's provider with an endpoint", async () => {
    const project = projectWith(withSeat({ provider: "host", model: "b" }));
    const mixed = await lineup(project, {}, { sources: [sourceNamed("host", false)] });
    expect(mixed).toEqual([`a ${LOCAL}`, "b host", `c ${LOCAL}`]);
  });

  test.each([
    [{ models: ["a", "b", "c"] }, "--models needs --base-url"],
    [{ ...flags, models: ["a", "b"] }, "exactly three models and has 2"],
    [{ ...flags, models: ["a", "b", "B"] }, "same model as the technical seat"],
    [{ ...flags, baseUrl: REMOTE }, "needs the variable DELPHI_API_KEY"],
    [{ profile: "work" }, 'no profile "work"'],
  ])("is refused for %j", async (request, message) => {
    await expect(lineup(projectWith(withProvider({})), request)).rejects.toThrow(message);
  });

  test("of --base-url gets DELPHI_API_KEY, and never the config's key", async () => {
    const { project, provider, calls, ...scripted } = await scriptedSeat();
    for (const env of [{}, { DELPHI_API_KEY: "flag-key" }]) {
      scripted.seats[0] = (await panelOf(project, { ...flags, baseUrl: provider.url }, { env })).seats[0];
      await scripted.ask();
    }
    expect(calls.map(({ request }) => request.headers.authorization)).toEqual([undefined, "Bearer flag-key"]);
  });
});
