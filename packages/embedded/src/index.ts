import type { ModelSource } from "@xp-gate/core";

/** The models that run in this process. Nothing is installed, downloaded or loaded before the first call. */
export function embeddedModels(_env: NodeJS.ProcessEnv = process.env): ModelSource {
  return { name: "embedded", backend: async () => undefined };
}
