import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import matter from "gray-matter";
import { expect, test } from "vitest";
import { machine } from "./machine.js";

// WorkBuddy cannot be installed on Linux, so this holds the team to the rules that its documentation gives.
test("the marketplace leads to a team whose manifest, settings and agents agree", async () => {
  const m = machine(["workbuddy"]);
  await m.init("--global");
  const marketplace = ".workbuddy/plugins/marketplaces/my-experts";
  const [{ name, source }] = m.homeJson(`${marketplace}/.codebuddy-plugin/marketplace.json`).plugins;
  const team = join(marketplace, source);
  const manifest = m.homeJson(`${team}/.codebuddy-plugin/plugin.json`);
  const [lead, ...members] = manifest.agents.map((path) => matter(m.homeText(join(team, path))));

  expect([name, manifest.name, manifest.expertType]).toEqual(["delphi-review-team", "delphi-review-team", "team"]);
  const leads = [
    lead.data.name,
    manifest.agentName,
    manifest.teamInfo.leadAgent,
    m.homeJson(`${team}/settings.json`).agent,
  ];
  expect(leads).toEqual(Array(4).fill("delphi-review-team-team-lead"));
  expect(members.map(({ data }) => [data.name, data.model])).toEqual([
    ["delphi-arch-reviewer", "deepseek-v4.1-flash"],
    ["delphi-tech-reviewer", "glm-5.3-flash"],
    ["delphi-feasibility-reviewer", "hy3"],
  ]);
  expect(manifest.teamInfo.memberAgents).toEqual(members.map(({ data }) => data.name));
  expect(members[1].content).toContain("technical seat");
  expect(lead.content).toMatch(/`xp-gate` MCP server[\s\S]*Unverified.*never evidence/);

  expect(readdirSync(m.inHome(team)).sort()).toEqual([".codebuddy-plugin", "agents", "settings.json"]);
  for (const { data } of [lead, ...members]) {
    expect(Object.keys(data).filter((key) => key !== "model")).toEqual([
      "name",
      "description",
      "displayName",
      "profession",
    ]);
  }
});

test("the international app gets the team in its own home", async () => {
  const m = machine();
  mkdirSync(m.inHome(".workbuddy-ai"));
  await m.init("--global");
  expect([".workbuddy-ai/mcp.json", ".workbuddy"].map((path) => existsSync(m.inHome(path)))).toEqual([true, false]);
});
