import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { requireTool, TOOLS } from "./tools.js";

/** The trial's three real chat models, in the order of the seats. */
export const MODELS = ["granite-4.0-350m", "smollm2-360m", "smollm2-135m"];
export const MODELS_FOLDER = join(TOOLS, "models");
/** An `XDG_CACHE_HOME` in which the product finds its runtime and the trial's models. */
export const MODELS_CACHE = join(TOOLS, "embedded");

/** The paths of the models. The test is skipped if one is absent, with the hub's refusal if that is why. */
export function requireModels(context) {
  return MODELS.map((name) => {
    const note = join(MODELS_FOLDER, `${name}.refused`);
    if (existsSync(note)) context.skip(`The hub refuses ${readFileSync(note, "utf8")}`);
    return requireTool(context, `models/${name}.gguf`, "models.sh");
  });
}
