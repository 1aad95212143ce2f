import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { blocksOf, commonPrefix, tokensIn } from "./cache-rules.mjs";
import { projectOf, WALKTHROUGH } from "./project.mjs";
import { configFor, DELAY, url, withCalls } from "./provider.mjs";
import { checkLookUps, lookingUp, nextLookUps } from "./scripts.mjs";
import { changeOf, withNeighbours } from "./subjects.mjs";
import { percent, ratio, seconds, table, targetTable, whole } from "./table.mjs";
import { inSeries, shareSeen, sum, tokensSent } from "./traffic.mjs";

const PEERS = join(process.env.XP_GATE_TOOLS || join(homedir(), ".cache", "xp-gate-test-tools"), "peers");
const VERSIONS = { openCodeReview: "1.12.4", council: "0.53.0" };
/** Both need a newer git than many systems have. */
const PATH = [join(PEERS, "git/bin"), process.env.PATH].join(delimiter);
const SIZES = [200, 5000];
const NEIGHBOUR_LINES = 10;
/** Models whose windows the catalogue knows, and whose cache needs no marks, so that it serves both tools alike. */
const MODELS = ["gpt-5.4", "gpt-5.2", "gpt-5.1"];
const CACHE = commonPrefix(1024, 128);
/** What a token from that cache costs, as a share of the input price. */
const CACHED_PRICE = 0.1;

/** The peers do not ask for a stream. */
function reply(call, message) {
  const choice = { index: 0, message: { role: "assistant", ...message }, finish_reason: "stop" };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  call.response.writeHead(200, { "content-type": "application/json" });
  call.response.end(JSON.stringify({ id: "scripted", model: call.model, choices: [choice], usage }));
}

const xpGate = {
  name: "xp-gate",
  models: 3,
  run(project) {
    const config = configFor(url, { models: MODELS });
    config.providers.p.api = "openai-chat";
    project.write({ "../.config/xp-gate/.delphi-config.json": JSON.stringify(config) });
    return project.run(WALKTHROUGH);
  },
  script: (call, leads) => lookingUp(leads)(call),
};

/** At its cheapest: files in the largest groups that it allows, and an agent that is done once it has followed the leads. */
const openCodeReview = {
  name: `open-code-review ${VERSIONS.openCodeReview}`,
  models: 1,
  run(project) {
    const launcher = join(PEERS, "node_modules/@alibaba-group/open-code-review/bin/ocr.js");
    const variables = {
      PATH,
      OCR_NO_UPDATE: "1",
      OCR_LLM_URL: `${url}/chat/completions`,
      OCR_LLM_TOKEN: "scripted",
      OCR_LLM_MODEL: MODELS[0],
      OCR_LLM_PROTOCOL: "openai",
    };
    return project.run([process.execPath, launcher, "review", "--from", "main", "--to", "work"], { variables });
  },
  script(call, leads) {
    if (call.body.tools) {
      const wanted = nextLookUps(call, leads).map(({ search, read }) =>
        read ? ["file_read", { file_path: read }] : ["code_search", { search_text: search, case_sensitive: true }],
      );
      const tool_calls = (wanted.length > 0 ? wanted : [["task_done", { state: "DONE" }]]).map(([name, given], at) => ({
        id: `call_${call.turn}_${at}`,
        type: "function",
        function: { name, arguments: JSON.stringify(given) },
      }));
      return reply(call, { tool_calls });
    }
    if (!call.prompt.includes("file grouping assistant")) return reply(call, { content: "No risk found." });
    const files = [...call.prompt.matchAll(/^\[(\d+)\] /gm)].map((match) => Number(match[1]));
    const groups = files.flatMap((_, at) => (at % 10 ? [] : { label: `group ${at}`, files: files.slice(at, at + 10) }));
    return reply(call, { content: JSON.stringify(groups) });
  },
};

/** At the tier that reads the most, with three members as on our panel, of whom one is the chairman. */
const council = {
  name: `llm-council-core ${VERSIONS.council}`,
  models: 3,
  run(project) {
    const providers = { openrouter: { enabled: true, base_url: `${url}/chat/completions` } };
    project.write({ "../council.yaml": JSON.stringify({ council: { gateways: { providers } } }) });
    const variables = {
      PATH,
      LLM_COUNCIL_CONFIG: join(project.home, "council.yaml"),
      LLM_COUNCIL_OFFLINE: "true",
      LLM_COUNCIL_MODELS_HIGH: "a/model-a,b/model-b,c/model-c",
      LLM_COUNCIL_CHAIRMAN: "a/model-a",
      OPENROUTER_API_KEY: "scripted",
    };
    const gate = ["gate", "--snapshot", project.git("rev-parse", "HEAD").trim(), "--tier", "high"];
    return project.run([join(PEERS, "council/bin/llm-council"), ...gate], { variables, exits: [0, 2] });
  },
  script(call) {
    const ranking = ["Response A", "Response B", "Response C"];
    const ranked = { ranking, scores: Object.fromEntries(ranking.map((name) => [name, 9])) };
    const verdict = { findings: [], verdict: "approved", confidence: 0.95, rationale: "No defect found." };
    if (call.prompt.includes("You are the Chairman")) return reply(call, { content: JSON.stringify(verdict) });
    const isBallot = call.prompt.includes("<responses_to_evaluate>");
    return reply(call, { content: isBallot ? `\`\`\`json\n${JSON.stringify(ranked)}\n\`\`\`` : "APPROVED" });
  },
};

/** The input in tokens at full price. A call reads from the cache what the calls answered before it left there. */
function pricedInput(calls) {
  const requests = calls.map((call) => ({ ...call, blocks: blocksOf(call.body) }));
  return sum(
    requests.map(({ model, arrived, blocks }) => {
      const earlier = requests.filter((other) => other.model === model && other.answered <= arrived);
      return (
        tokensIn(blocks) -
        (1 - CACHED_PRICE) *
          CACHE(
            blocks,
            earlier.map((other) => other.blocks),
          )
      );
    }),
  );
}

async function measure({ name, models, run, script }, size, looksUp) {
  const change = withNeighbours(changeOf(size), NEIGHBOUR_LINES);
  const project = projectOf(change);
  const leads = looksUp ? change.leads : [];
  const options = { script: (call) => script(call, leads), delay: DELAY };
  const { calls, ms } = await withCalls(() => run(project), options);
  checkLookUps(calls, leads, models);
  const [series, tokens] = [inSeries(calls), tokensSent(calls) / models];
  const [priced, overhead] = [pricedInput(calls) / models, ms - series * DELAY];
  const figures = [series, whole(tokens), whole(priced), seconds(overhead), percent(shareSeen(change.lines, calls))];
  const row = [whole(size), 3 * leads.length, name, models, calls.length, ...figures];
  return { series, tokens, priced, overhead, row };
}

function ofLargestChange(ours, theirs) {
  const target = (what, field, most, show) => ({
    what: `${whole(SIZES.at(-1))} lines, the same look-ups: ${what}, over open-code-review's`,
    value: ours[field] / theirs[field],
    most,
    show: ratio,
    from: `${show(ours[field])}, ${show(theirs[field])}`,
  });
  return [
    target("input a model, priced with the cache", "priced", 0.5, whole),
    target("overhead", "overhead", 1, seconds),
  ];
}

function comparison(size, ours, theirs) {
  return Object.entries({ series: "calls in series", tokens: "tokens for each model" }).map(([field, what]) => ({
    what: `${whole(size)} lines, the same look-ups: ${what}, against open-code-review's`,
    value: ours[field],
    most: Math.ceil(theirs[field]) - 1,
    show: whole,
    from: `it has ${whole(theirs[field])}`,
  }));
}

export async function measurePeers({ isIsolated }) {
  const skipped = (reason) => ({ text: `Skipped: ${reason}.`, holds: true });
  if (!isIsolated) return skipped("the peers run only in a network namespace, which needs Linux, unshare and ip");
  if (!existsSync(join(PEERS, `installed-${VERSIONS.openCodeReview}-${VERSIONS.council}`))) {
    return skipped("run bench/install-peers.sh first");
  }
  // The first start of a Python program also compiles it, which is no part of a review.
  await withCalls(() => council.run(projectOf(changeOf(100))), council);
  const [measured, targets] = [[], []];
  for (const size of SIZES) {
    for (const tool of [xpGate, openCodeReview, council]) measured.push(await measure(tool, size, false));
    for (const tool of [xpGate, openCodeReview]) measured.push(await measure(tool, size, true));
    targets.push(...comparison(size, ...measured.slice(-2)));
  }
  targets.push(...ofLargestChange(...measured.slice(-2)));
  const heads = [
    "Lines",
    "Look-ups",
    "Tool",
    "Models",
    "Calls",
    "In series",
    "Tokens a model",
    "Priced with the cache",
    "Overhead",
    "Diff seen",
  ];
  const { text, holds } = targetTable(targets);
  return {
    text: `${text}\n\n${table(
      heads,
      measured.map(({ row }) => row),
    )}`,
    holds,
  };
}
