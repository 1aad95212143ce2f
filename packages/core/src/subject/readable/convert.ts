import { Worker } from "node:worker_threads";
import { DelphiInputError, messageOf } from "../../errors.js";
import { shippedPath } from "../../system/package.js";
import { plainLine } from "../../system/plain.js";
import type { Conversion, Format, Job, Outcome } from "./converters/conversion.js";

const MOST_MEGABYTES = 400;
const MOST_SECONDS = 60;

const FORMAT_NAMES: Record<Format, string> = {
  page: "an HTML page",
  word: "a Word file",
  pdf: "a PDF",
  mime: "a MIME export",
};

/**
 * A few kilobytes of a zip or a PDF can unpack to gigabytes, and none of the libraries has a limit. So they run in a
 * thread that can be stopped, which also keeps their global polyfills out of a host's process.
 */
async function inWorker(job: Job): Promise<Outcome> {
  const [memoryBefore, started] = [process.memoryUsage.rss(), Date.now()];
  const worker = new Worker(shippedPath("dist", "converter-worker.js"), { workerData: job, execArgv: [] });
  let watch: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Outcome>((resolve) => {
      const stop = (limit: string) =>
        resolve({ refusal: `takes over ${limit} to read. Split it, or save it as Markdown or plain text.` });
      worker.once("message", resolve);
      worker.once("error", (error) => resolve({ failure: messageOf(error) }));
      worker.once("exit", () => resolve({ failure: "its reader stopped" }));
      watch = setInterval(() => {
        if (process.memoryUsage.rss() - memoryBefore > MOST_MEGABYTES << 20) stop(`${MOST_MEGABYTES} MB of memory`);
        if (Date.now() - started > MOST_SECONDS * 1000) stop(`${MOST_SECONDS} seconds`);
      }, 20);
    });
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}

/** The text in a file that the user knows as `name`. One that holds none, or cannot be read, is refused. */
export async function convert(format: Format, bytes: Buffer, name: string): Promise<Conversion> {
  const outcome = await inWorker({ format, bytes });
  if ("text" in outcome) return outcome;
  if ("refusal" in outcome) throw new DelphiInputError(`${name} ${outcome.refusal}`);
  throw new DelphiInputError(
    `${name} cannot be read as ${FORMAT_NAMES[format]} (${plainLine(outcome.failure, 200)}). Export it again, as .docx, PDF, Markdown or plain text.`,
  );
}
