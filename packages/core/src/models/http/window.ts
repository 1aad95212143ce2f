import { isIP } from "node:net";
import pLimit from "p-limit";
import { CONTEXT_OVERFLOW, SeatError } from "../faults.js";
import type { TurnRequest, Usage } from "../model.js";
import { MINUTE } from "../timings.js";
import { type Access, bearerHeaders } from "./access.js";
import { isLoopback } from "./address.js";
import { Connection } from "./connection.js";
import { countOf, type Fields, fieldsOf, listOf, textOf } from "./json.js";
import { tokensIn } from "./question.js";

/** The context window that a server gives a model. */
export interface Window {
  tokens: number;
  /** Ollama makes a prompt fit by dropping text, with no error. */
  dropsText: boolean;
}

export const ANSWER_MS = 10_000;
const LOADING_MS = 5 * MINUTE;
/** Loading one model may unload another, before that one's window has been read. */
const oneAtATime = pLimit(1);

/** Hosted vendors have a public name on the usual port. */
export function isSelfHosted(url: URL): boolean {
  const isLocalName = !url.hostname.includes(".") || /\.(?:local|lan|internal|home\.arpa)$/.test(url.hostname);
  return isLoopback(url.href) || url.port !== "" || isIP(url.hostname) !== 0 || isLocalName;
}

/** Asks Ollama, llama.cpp and vLLM each in its own way, since nothing says beforehand which one is there. */
export async function askWindow(
  access: Access,
  root: string,
  model: string,
  listed: Promise<Map<string, Fields> | undefined>,
  signal: AbortSignal,
): Promise<Window | undefined> {
  const server = root.replace(/\/v1$/, "");

  async function ask(url: string, waitMs = ANSWER_MS, fields?: Fields): Promise<Fields> {
    const connection = new Connection(access, { ...bearerHeaders(access), "x-delphi-step": "window" }, { signal });
    const timer = setTimeout(connection.close, waitMs);
    const answer = await connection.json(url, fields).catch(() => undefined);
    clearTimeout(timer);
    connection.close();
    return fieldsOf(answer);
  }

  const tagged = (name: unknown) =>
    textOf(name)
      .toLowerCase()
      .replace(/:latest$/, "");
  const loadedIn = ({ models }: Fields) =>
    listOf(models).find((one) => tagged(one.name ?? one.model) === tagged(model));
  const windowOf = (tokens: unknown, dropsText = false) =>
    countOf(tokens) >= 1 ? { tokens: Math.floor(countOf(tokens)), dropsText } : undefined;

  const [running, list] = await Promise.all([ask(`${server}/api/ps`), listed]);
  if (Array.isArray(running.models)) {
    // Ollama knows the window only of a loaded model. A request with no prompt loads it and generates nothing.
    const load = async () => {
      await ask(`${server}/api/generate`, LOADING_MS, { model, stream: false });
      return loadedIn(await ask(`${server}/api/ps`));
    };
    return windowOf((loadedIn(running) ?? (await oneAtATime(load)))?.context_length, true);
  }
  const fromList = windowOf(list?.get(model)?.max_model_len);
  if (fromList) return fromList;
  // As a router, llama.cpp loads the model before it answers.
  const waitMs = [...(list?.values() ?? [])].some(({ owned_by }) => owned_by === "llamacpp") ? LOADING_MS : ANSWER_MS;
  const props = await ask(`${server}/props?model=${encodeURIComponent(model)}`, waitMs);
  return windowOf(fieldsOf(props.default_generation_settings).n_ctx);
}

/** Throws if the prompt cannot fit or, given the reply's usage, if the model did not have all of it to the end. */
export function checkWindow(window: Window | undefined, prompt: TurnRequest, usage?: Usage): void {
  if (!window) return;
  const sent = tokensIn(prompt);
  const read = usage?.inputTokens ?? 0;
  // Ollama drops whole messages, the subject first, and counts only the rest. Dense text can pass our estimate.
  const wasCut = sent > window.tokens || (read > 0 && sent > window.tokens / 2 && read < sent / 3);
  if (!(window.dropsText && wasCut) && read + (usage?.outputTokens ?? 0) < window.tokens) return;
  const setting = window.dropsText ? "Raise OLLAMA_CONTEXT_LENGTH and restart Ollama" : "Give the server a larger one";
  throw new SeatError(
    CONTEXT_OVERFLOW,
    `The prompt and its reply do not fit the window of ${window.tokens} tokens that the server gives this model. ${setting}, or seat another model.`,
  );
}
