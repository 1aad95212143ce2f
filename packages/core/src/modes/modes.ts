import type { Mode } from "../terms.js";
import type { Gather } from "./mode.js";

/** Each mode is a folder. Its `mode.ts` reads its subject, and is loaded only for a review in that mode. */
const MODULES: Record<Mode, () => Promise<{ gather: Gather }>> = {
  design: () => import("./design/mode.js"),
  requirements: () => import("./requirements/mode.js"),
  acceptance: () => import("./acceptance/mode.js"),
  "code-walkthrough": () => import("./walkthrough/mode.js"),
};

export async function gatherOf(mode: Mode): Promise<Gather> {
  return (await MODULES[mode]()).gather;
}
