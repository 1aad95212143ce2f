// The entry point of the thread that converts one file. It loads only the libraries of that file's format.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../../../errors.js";
import { type Conversion, type Format, type Job, type Outcome, Unreadable } from "./conversion.js";

const CONVERTERS: Record<Format, () => Promise<{ convert(bytes: Buffer): Promise<Conversion> }>> = {
  page: () => import("./page.js"),
  word: () => import("./word.js"),
  pdf: () => import("./pdf.js"),
  mime: () => import("./mime.js"),
};

async function outcomeOf({ format, bytes }: Job): Promise<Outcome> {
  try {
    return await (await CONVERTERS[format]()).convert(Buffer.from(bytes));
  } catch (error) {
    return error instanceof Unreadable ? { refusal: error.message } : { failure: messageOf(error) };
  }
}

parentPort?.postMessage(await outcomeOf(workerData));
