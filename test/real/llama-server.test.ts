import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { CONTEXT_TOKENS, MODELS, startLlama } from "../support/llama.js";
import { REPOSITORY, scratchProject } from "../support/project.js";
import { expectRealReview, PATIENT, seatsAt } from "./panel.js";

// One round each, for time. The embedded panel's test goes on to a ballot.
test.for(["design.md", "design.zh-CN.md"])(
  "%s is reviewed by three real models on llama.cpp's server",
  PATIENT,
  async (name, context) => {
    const llama = { base_url: await startLlama(context), context_tokens: CONTEXT_TOKENS, max_tokens: 2048 };
    const project = scratchProject();
    project.write(".delphi-config.json", { providers: { llama }, experts: seatsAt("llama", MODELS) });
    project.write(name, readFileSync(join(REPOSITORY, "examples", name)));
    await expectRealReview(project, [name, "--max-rounds", "1"], { resolved: MODELS, fewestTokens: 1500 });
  },
);
