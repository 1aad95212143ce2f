import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONTEXT_TOKENS, MODELS, startLlama, startServer } from "../support/llama.js";
import { DESIGN, scratchFolder, scratchProject } from "../support/project.js";
import { requireTool } from "../support/tools.js";
import { expectRealReview, PATIENT, seatsAt } from "./panel.js";

const KEY = "sk-made-up-for-this-test";
/** What the proxy would fetch from the internet, unless it is told to use the copy that it ships. */
const BUNDLED = ["MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES"];
const ALIASES = ["first", "second", "third"];

async function startLiteLlm(context) {
  const proxy = requireTool(context, "litellm/proxy", "litellm.sh");
  const api_base = await startLlama(context);
  const model_list = MODELS.map((model, at) => ({
    model_name: ALIASES[at],
    litellm_params: { model: `openai/${model}`, api_base, api_key: "none" },
  }));
  const config = join(scratchFolder(), "litellm.yaml");
  writeFileSync(config, JSON.stringify({ model_list, litellm_settings: { telemetry: false } }));
  return startServer(proxy, ["--config", config, "--telemetry", "False"], {
    health: "/health/liveliness",
    env: { LITELLM_MASTER_KEY: KEY, ...Object.fromEntries(BUNDLED.map((name) => [`LITELLM_LOCAL_${name}`, "True"])) },
  });
}

test("a review passes through the real LiteLLM proxy, which refuses a wrong key", PATIENT, async (context) => {
  const base_url = await startLiteLlm(context);
  const gateway = { base_url, api_key: "${GATEWAY_KEY}", context_tokens: CONTEXT_TOKENS, max_tokens: 2048 };
  const project = scratchProject();
  project.write(".delphi-config.json", { providers: { gateway }, experts: seatsAt("gateway", ALIASES) });
  project.write("gateway.md", DESIGN);
  const args = ["gateway.md", "--max-rounds", "1"];

  const refused = await project.review(args, { env: { GATEWAY_KEY: "sk-not-the-right-one" } });
  expect(refused).toMatchObject({ code: 3, error: { code: "AUTH" }, usage: { calls: 0 } });
  expect(JSON.stringify(refused)).not.toContain("sk-not-the-right-one");

  await expectRealReview(project, args, { resolved: MODELS, fewestTokens: 600, env: { GATEWAY_KEY: KEY } });
});
