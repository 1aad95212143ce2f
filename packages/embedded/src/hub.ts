import { type Incoming, messageOf, SeatError, send, VERSION } from "@xp-gate/core";
import type { HubFile } from "./place.js";

const CONNECT_MS = 20_000;
const MOST_REDIRECTS = 8;
const WAYS_OUT =
  "Set HF_ENDPOINT to a mirror of the hub, or HTTPS_PROXY to a proxy; or name smaller models or local GGUF files " +
  'in the config, with the provider "embedded" (docs/embedded.md); or use --base-url URL --models a,b,c.';

/** What the hub says of a file. */
export interface Listing {
  bytes: number;
  /** Changes when the content does. */
  etag: string;
  sha256?: string;
}

/** A download failed. `canPass` is whether trying again could help. */
export class HubError extends SeatError {
  readonly canPass: boolean;

  constructor(file: HubFile, cause: string, canPass: boolean) {
    super("MODEL_DOWNLOAD", `Cannot download ${file.repository}/${file.name}: ${cause}. ${WAYS_OUT}`);
    this.canPass = canPass;
  }
}

function hubOf(env: NodeJS.ProcessEnv): string {
  const hub = (env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, "");
  if (/^https?:\/\//i.test(hub) && URL.canParse(hub)) return hub;
  throw new SeatError("MODEL_DOWNLOAD", "HF_ENDPOINT is not a URL. Set it to https://HOST, or unset it.");
}

function refusal(file: HubFile, host: string, status: number): HubError {
  const hints: Record<number, string> = {
    401: "; the repository is misspelt, or needs an HF_TOKEN",
    403: "; this network or mirror does not serve the model, or it needs an HF_TOKEN that has accepted its terms",
    404: "; it has no such file",
  };
  return new HubError(file, `${host} answered ${status}${hints[status] ?? ""}`, status === 429 || status >= 500);
}

/** Asks for a range of a file. Gives the reply with the content, and the redirects that led to it. */
export async function requestRange(
  file: HubFile,
  range: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<[Incoming, Incoming[]]> {
  const first = new URL(`${hubOf(env)}/${file.repository}/resolve/${file.revision}/${file.name}`);
  const redirects: Incoming[] = [];
  for (let url = first; redirects.length <= MOST_REDIRECTS; ) {
    const token = url.origin === first.origin && env.HF_TOKEN?.trim();
    const headers = {
      range: `bytes=${range}`,
      "user-agent": `xp-gate/${VERSION}`,
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const reply = await send(url, { method: "GET", headers, signal }, env, CONNECT_MS).catch((error: unknown) => {
      if (error instanceof SeatError) throw error;
      const cause = signal.aborted ? "no answer" : messageOf(error) || "connection refused";
      throw new HubError(file, `${url.host} cannot be reached (${cause})`, true);
    });
    if (reply.status === 200 || reply.status === 206) return [reply, redirects];
    const { location } = reply.headers;
    const leadsOn = reply.status < 400 && typeof location === "string" && URL.canParse(location, url.href);
    if (!leadsOn) throw refusal(file, url.host, reply.status);
    redirects.push(reply);
    url = new URL(location, url);
  }
  throw new HubError(file, `${first.host} redirects in a circle`, false);
}

export async function listingOf(file: HubFile, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<Listing> {
  const [content, redirects] = await requestRange(file, "0-0", env, signal);
  const text = (value: unknown) => String(value ?? "").replace(/^W\/|"/g, "");
  const { headers } = content;
  if (/^text\/html/i.test(text(headers["content-type"]))) {
    throw new HubError(file, "a web page came in its place, such as a network's sign-in page", false);
  }
  const bytes = Number(
    content.status === 206 ? text(headers["content-range"]).split("/")[1] : headers["content-length"],
  );
  if (!(bytes > 0)) throw new HubError(file, "the server does not tell its size", false);
  // The hub's own tag is the file's SHA-256. That of the storage behind it looks the same, and is not.
  const linked = redirects.map((reply) => reply.headers["x-linked-etag"]).find(Boolean);
  const own = text(linked ?? (headers["x-repo-commit"] && headers.etag));
  return { bytes, etag: own || text(headers.etag), sha256: /^[\da-f]{64}$/.test(own) ? own : undefined };
}
