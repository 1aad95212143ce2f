import { proxyFor, SeatError } from "@xp-gate/core";
import type { Dispatcher, RequestInit, Response } from "undici";

/** How long the hub may stay silent, and the first pause before a retry. */
export interface Patience {
  silenceMs: number;
  pauseMs: number;
}

interface Connection {
  fetch(url: URL, init: RequestInit): Promise<Response>;
  close(): Promise<void>;
}

const PATIENCE = { silenceMs: 60_000, pauseMs: 500 };
const RETRIES = 3;
const CONNECTION_FAULTS = [
  ...["ECONNRESET", "ECONNREFUSED", "EPIPE", "ETIMEDOUT", "EAI_AGAIN", "ENETDOWN", "ENETUNREACH", "EHOSTUNREACH"],
  ...["UND_ERR_SOCKET", "UND_ERR_CONNECT_TIMEOUT", "UND_ERR_HEADERS_TIMEOUT", "UND_ERR_BODY_TIMEOUT"],
];

/**
 * undici follows redirects, drops a silent connection, tries again, and resumes a broken reply with a range. The hub's own
 * client would not do: it starts a broken download again, checks no checksum, and fails at a mirror that sends no ETag.
 */
export async function connect(env: NodeJS.ProcessEnv, patience: Patience = PATIENCE): Promise<Connection> {
  // In the bundle, a CommonJS package has only its default export.
  const undici = (await import("undici")).default as unknown as typeof import("undici");
  const timeouts = { headersTimeout: patience.silenceMs, bodyTimeout: patience.silenceMs };

  /** The hub and the storage that it redirects to may differ in whether they are reached through the proxy. */
  function routeTo(origin: string | URL): Dispatcher {
    const url = new URL(origin);
    const proxy = proxyFor(url, env);
    if (!proxy) return new undici.Pool(url, timeouts);
    if (!/^https?:\/\//i.test(proxy) || !URL.canParse(proxy)) {
      const name = `${url.protocol.slice(0, -1).toUpperCase()}_PROXY`;
      throw new SeatError("PROXY", `${name} is not an http or https proxy. Set it to http://host:port, or unset it.`);
    }
    return new undici.ProxyAgent({ ...timeouts, uri: proxy, proxyTunnel: url.protocol === "https:" });
  }

  const agent = new undici.Agent({ factory: routeTo });
  const retry = { maxRetries: RETRIES, minTimeout: patience.pauseMs, errorCodes: CONNECTION_FAULTS };
  const dispatcher = new undici.RetryAgent(agent, retry);
  return { fetch: (url, init) => undici.fetch(url, { ...init, dispatcher }), close: () => agent.destroy() };
}
