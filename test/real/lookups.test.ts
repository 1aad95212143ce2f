import { expect, test } from "vitest";
import { CONTEXT_TOKENS, MODELS, startLlama } from "../support/llama.js";
import { requireModels } from "../support/models.js";
import { projectWithPanel } from "../support/project.js";
import { embeddedEnv, PATIENT } from "./panel.js";

/** Granite is the one tiny model that was trained to call tools. */
const WAYS = {
  llama: async (context) => ({ model: MODELS[0], settings: { base_url: await startLlama(context) } }),
  embedded: (context) => ({ model: requireModels(context)[0], settings: {} }),
};

test.for(Object.keys(WAYS))("a real model reads a file and then votes, through %s", PATIENT, async (way, context) => {
  const { model, settings } = await WAYS[way](context);
  // The other two seats are scripted, for time.
  const { project } = await projectWithPanel();
  const { providers, experts } = project.json(".delphi-config.json");
  project.write(".delphi-config.json", {
    providers: { ...providers, [way]: { ...settings, context_tokens: CONTEXT_TOKENS, max_tokens: 1024 } },
    experts: { ...experts, architecture: { provider: way, model } },
    lookups: 1,
  });
  // Given a statement, the model calls a tool about half of the time. Given this question, it is all but sure to.
  project.commit({
    "port.md": "What does line 2 of server.ini say?\nIt names the port.\n",
    "server.ini": "[server]\nport = 4817\n",
  });

  const result = await project.review(["port.md", "--max-rounds", "1"], { env: embeddedEnv() });
  console.info(way, result.opened?.architecture, result.experts[0]?.verdict, result.usage);
  expect(result.error).toBeUndefined();
  // So small a model may take either of the two names in its prompt.
  expect(result.opened.architecture).toContainEqual(expect.stringMatching(/^read (server\.ini|port\.md)/));
  expect(result.experts[0]).toMatchObject({
    resolved_model: expect.stringContaining("granite-4.0-350m"),
    verdict: expect.stringMatching(/^(APPROVED|REQUEST_CHANGES)$/),
  });
});
