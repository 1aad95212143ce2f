import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { transform } from "esbuild";

// The tests' provider, whose file Node 20 will not import under a TypeScript name.
const source = readFileSync(new URL("../test/support/provider.ts", import.meta.url), "utf8");
const { code } = await transform(source, { loader: "ts" });
const scripted = await import(`data:text/javascript,${encodeURIComponent(code)}`);

export const { approve, blocker, configFor, refuse, vote } = scripted;

/** How long a model takes over each call, in milliseconds. */
export const DELAY = 2000;

const provider = await scripted.startProvider();
export const { url, close } = provider;

/** Runs `work` while the provider answers with `script` after `delay`, and adds the calls made to its result. */
export async function withCalls(work, { script = () => undefined, delay = 0 } = {}) {
  provider.calls = [];
  provider.script = async (call) => {
    call.arrived = performance.now();
    if (delay > 0) await setTimeout(delay);
    call.answered = performance.now();
    return script(call);
  };
  const result = await work();
  return { ...result, calls: provider.calls };
}
