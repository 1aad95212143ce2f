import { text } from "node:stream/consumers";
import type { Call } from "../model.js";
import { type Access, headersOf } from "./access.js";
import { dispatcherFor } from "./dispatcher.js";
import { refuseWebPage } from "./event-stream.js";
import type { ClientOptions } from "./format.js";
import { type Fields, parsed } from "./json.js";
import { Refusal, type ReplyHeaders } from "./refusal.js";
import { sizeLimit } from "./size-limit.js";

/** The longest that a timer can be set for. The SDKs' own time-out cannot be turned off. */
const NEVER_MS = 2 ** 31 - 1;

/** One request to an endpoint and its reply. It follows no redirect. Close it when done. */
export class Connection {
  /** The reply's, once they have come. */
  headers: ReplyHeaders = {};
  /** What our `fetch` threw. The SDKs pass it on as an error of their own, without the details. */
  failure: unknown;
  readonly size: ReturnType<typeof sizeLimit>;
  readonly #access: Access;
  readonly #requestHeaders: Record<string, string>;
  readonly #call: Call;
  readonly #controller = new AbortController();

  constructor(access: Access, formatHeaders: Record<string, string>, call: Call, mostEvents = 0) {
    this.#access = access;
    this.#requestHeaders = headersOf(access, formatHeaders);
    this.#call = call;
    this.size = sizeLimit(mostEvents);
    if (call.signal.aborted) this.close();
    else call.signal.addEventListener("abort", this.close);
  }

  readonly close = (): void => {
    this.#call.signal.removeEventListener("abort", this.close);
    this.#controller.abort();
  };

  /**
   * Options for an SDK's client. Left alone, it would send keys and headers from `OPENAI_*` or `ANTHROPIC_*` variables
   * to any vendor, and drop error bodies of other shapes than its maker's. Our `fetch` takes only its URL and body.
   */
  clientOptions(baseURL: string): ClientOptions {
    const fetch = async (url: unknown, init?: RequestInit) => {
      try {
        return new Response(await this.#send(String(url), init?.body as string | undefined));
      } catch (error) {
        this.failure = error;
        throw error;
      }
    };
    return { baseURL, fetch, apiKey: "unused", maxRetries: 0, timeout: NEVER_MS, logLevel: "off" };
  }

  /** A GET, or with `fields` a POST, outside the SDKs. Gives undefined for a reply that is not JSON. */
  async json(url: string, fields?: Fields): Promise<unknown> {
    const reply = await text(await this.#send(url, fields && JSON.stringify(fields)));
    refuseWebPage(reply);
    return parsed(reply);
  }

  async *#counted(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of body) {
      this.#call.onAlive?.();
      this.size.received(chunk.length);
      yield chunk;
    }
  }

  /** Gives the body of a reply that succeeded, and throws any other as a `Refusal`. */
  async #send(target: string, body: string | undefined): Promise<AsyncIterable<Uint8Array>> {
    const url = new URL(target);
    const query = [new URL(this.#access.baseUrl).search, url.search].map((part) => part.slice(1)).filter(Boolean);
    url.search = query.join("&");
    const dispatcher = await dispatcherFor(url, this.#access.env ?? process.env);
    const { signal } = this.#controller;
    signal.throwIfAborted();
    signal.addEventListener("abort", () => dispatcher.destroy().catch(() => {}));
    const reply = await dispatcher.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: body ? "POST" : "GET",
      headers: this.#requestHeaders,
      body,
      signal,
    });
    this.headers = reply.headers;
    // Closing a body that nobody reads raises an error, which would otherwise end the process.
    const chunks = this.#counted(reply.body.on("error", () => {}));
    if (reply.statusCode < 300) return chunks;
    const said = await text(chunks);
    const event = said.match(/^(?:data|error): ?(.+)/m)?.[1];
    throw new Refusal(reply.statusCode, parsed(event ?? said) ?? said, reply.headers, url);
  }
}
