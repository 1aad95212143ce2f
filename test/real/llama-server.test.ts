import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { CONTEXT_TOKENS, MODELS, startLlama } from "../support/llama.js";
import { REPOSITORY, scratchProject } from "../support/project.js";
import { expectRealReview, PATIENT, seatsAt } from "./panel.js";

// The English review goes on to a ballot, for which the server still has the document. Chinese takes far more tokens.
test.for([
  ["design.md", "2"],
  ["design.zh-CN.md", "1"],
])("%s is reviewed by three real models on llama.cpp's server", PATIENT, async ([name, rounds], context) => {
  const llama = { base_url: await startLlama(context), context_tokens: CONTEXT_TOKENS, max_tokens: 2048 };
  const project = scratchProject();
  project.write(".delphi-config.json", { providers: { llama }, experts: seatsAt("llama", MODELS) });
  project.write(name, readFileSync(join(REPOSITORY, "examples", name)));
  await expectRealReview(project, [name, "--max-rounds", rounds], { resolved: MODELS, fewestTokens: 1500 });
});
