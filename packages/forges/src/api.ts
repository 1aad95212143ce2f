import { setTimeout as sleep } from "node:timers/promises";
import {
  DelphiError,
  DelphiSetupError,
  dispatcherFor,
  messageOf,
  parsed,
  plainLine,
  speaksNoTls,
  VERSION,
} from "@xp-gate/core";
import { request } from "undici";
import * as z from "zod/mini";
import type { ForgeSite } from "./sites.js";

/** The forge said no, and will say so again. */
export class Refusal extends DelphiError {
  readonly status: number;

  constructor(status: number, message: string) {
    super("FORGE_REFUSED", message);
    this.status = status;
  }
}

/** The forge failed or did not answer. What was asked of it may still have been done. */
export class Outage extends Error {}

/** The forge has a rate limit that lasts too long to wait for. */
export class RateLimit extends Outage {}

type Method = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

interface Reply {
  status: number;
  header(name: string): string | undefined;
  text: string;
}

/** A forge's JSON API. Paths start at its root. */
export interface Api {
  read<T>(path: string, schema: z.ZodMiniType<T>): Promise<T>;
  list<T>(path: string, item: z.ZodMiniType<T>): AsyncGenerator<T>;
  write<T = unknown>(method: Method, path: string, body?: object, schema?: z.ZodMiniType<T>): Promise<T>;
}

const TIMEOUT_S = 60;
const LONGEST_WAIT_S = 300;
const MOST_HOPS = 8;

const HINTS: Record<number, string> = {
  401: "The token is wrong or has expired. Renew it.",
  403: "Give the token the right to read the repository and to write comments on its pull requests.",
  404: "Check the number, and that the token may see this repository.",
};

/** How many seconds the forge wants us to wait, if this reply is a rate limit. A minute, when it does not say. */
export function secondsToWait({ status, header, text }: Reply, now = Date.now()): number | undefined {
  const after = header("retry-after");
  const isSpent = (header("x-ratelimit-remaining") ?? header("ratelimit-remaining")) === "0";
  if (status !== 429 && !(status === 403 && (after || isSpent || /rate limit/i.test(text)))) return undefined;
  const reset = isSpent ? Number(header("x-ratelimit-reset") ?? header("ratelimit-reset")) : Number.NaN;
  const until = after ? Date.parse(after) : reset * 1000;
  const seconds = after && /^\d+$/.test(after) ? Number(after) : Math.ceil((until - now) / 1000);
  return Number.isNaN(seconds) ? 60 : Math.max(0, seconds);
}

/** The answer to a question about a user's rights: no where the forge knows of none, and undefined where it will not say. */
export function unlessRefused(asked: Promise<boolean>): Promise<boolean | undefined> {
  return asked.catch((error) => {
    if (error instanceof Refusal) return error.status === 404 ? false : undefined;
    throw error;
  });
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export interface Caller {
  env: NodeJS.ProcessEnv;
  /** Hears why the work is waiting. */
  tell(note: string): void;
  signal?: AbortSignal;
}

/** The token is sent under the site's API address and nowhere else, whatever a reply points to. */
export async function connect(site: ForgeSite, token: string, { env, tell, signal: stopped }: Caller) {
  const dispatcher = await dispatcherFor(new URL(site.api), env);
  const shown = (text: string) => plainLine(text.replaceAll(token, "[token]"), 300);
  const headers = {
    accept: "application/json",
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    "user-agent": `xp-gate/${VERSION}`,
  };

  async function exchange(method: Method, url: URL, body?: object): Promise<Reply> {
    const stop = new AbortController();
    const signal = stopped ? AbortSignal.any([stop.signal, stopped]) : stop.signal;
    const ask = async () => {
      const reply = await request(url, { method, headers, body: JSON.stringify(body), dispatcher, signal });
      const header = (name: string) => reply.headers[name]?.toString();
      return { status: reply.statusCode, header, text: await reply.body.text() };
    };
    // When its first connection is closed at once, undici heeds no signal and never answers. Without a timer of our
    // own, the process would then end as if all were well.
    const silence = sleep(TIMEOUT_S * 1000, null, { signal }).then(() => Promise.reject(`${TIMEOUT_S} s have passed`));
    try {
      return await Promise.race([ask(), silence]);
    } catch (error) {
      stopped?.throwIfAborted();
      // A remote's own http:// is not followed: only the user may choose to send a token in the clear.
      if (speaksNoTls(error)) {
        const plain = site.web.replace(/^https/, "http");
        throw new DelphiSetupError(
          `${site.web} does not speak TLS. If it serves plain HTTP, write ${plain} in the variable that names it, such as GITEA_HOST. The token then travels unencrypted.`,
        );
      }
      throw new Outage(`${site.web} did not answer: ${shown(messageOf(error))}.`);
    } finally {
      stop.abort();
    }
  }

  /** A renamed repository is redirected within the API. */
  function redirected(from: URL, { status, header }: Reply): URL {
    const location = header("location") ?? "";
    const to = URL.canParse(location, from.href) ? new URL(location, from) : undefined;
    if (to?.href.startsWith(`${site.api}/`)) return to;
    const place = shown(to ? to.origin + to.pathname : location);
    throw new Refusal(status, `${site.api} redirects to ${place}, where the token is not sent. Check the address.`);
  }

  function faultOf(method: Method, url: URL, { status, text }: Reply): Error {
    const { message, errors, error } = (parsed(text) ?? {}) as Record<string, unknown>;
    const parts = [message, error, errors].flatMap((part) => (part ? [part] : []));
    const said = shown(parts.map((part) => (typeof part === "string" ? part : JSON.stringify(part))).join(" "));
    const cause = `${site.web} answered ${status} to ${method} ${url.pathname}${said && `: ${said.replace(/\.$/, "")}`}.`;
    return status >= 500 || status === 408
      ? new Outage(cause)
      : new Refusal(status, `${cause} ${HINTS[status] ?? ""}`.trim());
  }

  async function send(method: Method, path: string, body?: object): Promise<Reply> {
    let url = new URL(site.api + path);
    for (let hop = 0; hop < MOST_HOPS; hop++) {
      const reply = await exchange(method, url, body);
      const wait = secondsToWait(reply);
      if (reply.status < 300) return reply;
      if (reply.status < 400) url = redirected(url, reply);
      else if (wait === undefined) throw faultOf(method, url, reply);
      else if (wait > LONGEST_WAIT_S) {
        throw new RateLimit(`The rate limit of ${site.web} is spent for ${Math.ceil(wait / 60)} more minutes.`);
      } else {
        tell(`${site.web} limits the rate of calls. Waiting ${wait} s.`);
        await sleep(wait * 1000, null, { signal: stopped });
      }
    }
    throw new RateLimit(`${site.web} put off ${method} ${url.pathname} ${MOST_HOPS} times.`);
  }

  function decode<T>(path: string, { status, text }: Reply, schema: z.ZodMiniType<T>): T {
    const result = schema.safeParse(parsed(text));
    if (result.success) return result.data;
    const cause = `${site.api}${path} does not answer as the API of ${site.kind} does`;
    throw new Refusal(status, `${cause}. Check the address, and the kind of forge that its variable stands for.`);
  }

  const api: Api = {
    read: async (path, schema) => decode(path, await send("GET", path), schema),
    write: async (method, path, body, schema = z.any()) => decode(path, await send(method, path, body), schema),
    /** Pages are asked for by number, so the address in a `Link` header is never followed. */
    async *list(path, item) {
      const size = site.kind === "gitea" ? "limit=50" : "per_page=100";
      for (let page = 1, count = 0; ; page++) {
        const reply = await send("GET", `${path}${path.includes("?") ? "&" : "?"}${size}&page=${page}`);
        const items = decode(path, reply, z.nullable(z.array(item))) ?? [];
        yield* items;
        count += items.length;
        const hasNext = reply.header("link")?.includes('rel="next"') || reply.header("x-next-page");
        if (items.length === 0 || !(hasNext || count < Number(reply.header("x-total-count")))) return;
      }
    },
  };
  return { api, close: () => dispatcher.destroy() };
}
