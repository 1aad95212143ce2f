import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { CLIS, installCli, startVendors } from "../test/agent-clis/vendors.mjs";
import { projectOf, WALKTHROUGH } from "./project.mjs";
import { approve, configFor, url, withCalls } from "./provider.mjs";
import { changeOf } from "./subjects.mjs";
import { seconds, targetTable, whole } from "./table.mjs";
import { median, tokensOf } from "./traffic.mjs";

const TOOLS = process.env.XP_GATE_TOOLS || join(homedir(), ".cache", "xp-gate-test-tools");
const RUNS = Number(process.env.XP_GATE_BENCH_RUNS ?? 5);

/** The messages of a request, and its tools wherever the vendor's format has them. */
function tokensIn({ prompt, body }) {
  const tools = [body.tools, ...(body.input ?? []).map((item) => item.tools)].filter(Boolean).flat();
  return tokensOf(prompt + JSON.stringify(tools));
}

/** The median time of a one-round review whose models answer at once, and the tokens that the technical seat gets. */
async function oneRound(vendors, provider = undefined) {
  const times = [];
  let call;
  for (let run = 0; run < RUNS; run++) {
    const project = projectOf(changeOf(300));
    const config = configFor(url);
    if (provider) {
      installCli(project.home, provider, join(TOOLS, CLIS[provider].installed[0]), vendors.url);
      config.experts.technical = { provider, model: CLIS[provider].model };
    }
    project.write({ "../.config/xp-gate/.delphi-config.json": JSON.stringify(config) });
    const variables = { PATH: [join(project.home, "bin"), process.env.PATH].join(delimiter) };
    const { ms, calls } = await withCalls(() => project.run(WALKTHROUGH, { variables }));
    times.push(ms);
    call = provider ? vendors.calls.at(-1) : calls.find(({ role }) => role === "technical");
  }
  return { ms: median(times), tokens: tokensIn(call) };
}

/** The CLIs would call their makers' servers, so they run only where there is no network. */
export async function measureAgentClis({ isIsolated }) {
  if (!isIsolated) return { text: "Agent CLIs: not measured, for want of a network namespace.", holds: true };
  const vendors = await startVendors(() => approve());
  const api = await oneRound(vendors);
  const results = [];
  const missing = [];
  for (const [provider, { installed }] of Object.entries(CLIS)) {
    if (!existsSync(join(TOOLS, installed[0]))) {
      missing.push(`\n${provider}: not measured. Run test/tools/${installed[1]}.`);
      continue;
    }
    const { ms, tokens } = await oneRound(vendors, provider);
    results.push(
      {
        what: `A seat on ${provider}: time added to a round, with the checks at the start of a run`,
        ...{ value: ms - api.ms, most: 1500, show: seconds, from: `${seconds(ms)}, ${seconds(api.ms)}` },
      },
      {
        what: `A seat on ${provider}: tokens added to a conversation`,
        ...{ value: tokens - api.tokens, most: 2000, show: whole, from: `${whole(tokens)}, ${whole(api.tokens)}` },
      },
    );
  }
  vendors.close();
  const { text, holds } = targetTable(results);
  return { text: text + missing.join(""), holds };
}
