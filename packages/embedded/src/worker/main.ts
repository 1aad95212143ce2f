import { messageOf, plainLine } from "@xp-gate/core";
import { answer } from "./answer.js";
import { type Loaded, loadModel, loadRuntime } from "./load.js";
import type { Failure, Loading, Question, Tell } from "./messages.js";

const loading: Loading = JSON.parse(process.argv[2] ?? "");
const tell: Tell = (report) => void process.send?.(report, undefined, undefined, () => {});
/** llama.cpp gives the reason for a failure only in its log, and there the first line says the most. */
let firstComplaint = "";

function failure(code: string, what: string, error: unknown, fix: string): Failure {
  const cause = plainLine([messageOf(error), firstComplaint].filter(Boolean).join(": ")).slice(0, 400);
  return { type: "failure", code, message: `${what} (${cause}). ${fix}`, isFatal: true };
}

async function load(): Promise<Loaded | Failure> {
  tell({ type: "status", status: "loading the model" });
  let runtime: Awaited<ReturnType<typeof loadRuntime>> | undefined;
  try {
    runtime = await loadRuntime(loading.runtime, (line) => (firstComplaint ||= line.trim()));
    const loaded = await loadModel(runtime, loading);
    tell({ type: "loaded", usesGpu: loaded.model.gpuLayers > 0 && runtime[1].gpu !== false });
    return loaded;
  } catch (error) {
    if (!runtime) {
      const fix = `Delete ${loading.runtime} to have it installed again, or use --base-url with a model server.`;
      return failure("RUNTIME_LOAD", "node-llama-cpp does not start on this machine", error, fix);
    }
    const fix =
      "If the file is damaged, fetch it again. If memory is short, close other programs or name a smaller model.";
    return failure("MODEL_LOAD", `Cannot load ${loading.path}`, error, fix);
  }
}

let ready: Promise<Loaded | Failure> | undefined;
process.on("message", async (question: Question) => {
  ready ??= load();
  const loaded = await ready;
  if ("code" in loaded) return tell(loaded);
  const fix = "Check that it is a chat model, or name another.";
  tell(
    await answer(loaded, question, tell).catch((error) =>
      failure("MODEL_FAILED", `${loading.path} failed`, error, fix),
    ),
  );
});
// Ctrl-C reaches the whole process group, and what it means is for the review to decide.
process.on("SIGINT", () => {});
// A plain exit would wait for the native threads.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
