/**
 * OpenCode records the model that it asked for, not the one that answered, so a gateway could answer two seats with
 * one model unseen. The name is read here from the reply as it passes. A provider's `fetch` option would be the
 * tidier place, but setting it replaces the `fetch` through which an OAuth login signs its requests.
 */

const MODEL = /"(?:model|modelVersion)"\s*:\s*"([^"\\]+)"/;
const HEAD_LENGTH = 65_536;

const watched = new Map<string, (model: string) => void>();
let isListening = false;

function watching(response: Response, found: (model: string) => void): Response {
  if (!response.ok || !response.body) return response;
  const decoder = new TextDecoder();
  let head = "";
  let model: string | undefined;
  const passing = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if (!model && head.length < HEAD_LENGTH) {
        head += decoder.decode(chunk, { stream: true });
        model = MODEL.exec(head)?.[1];
        if (model) found(model);
      }
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(passing), response);
}

function listen(): void {
  isListening = true;
  globalThis.fetch = new Proxy(globalThis.fetch, {
    apply(fetch, _this, [input, init]: Parameters<typeof globalThis.fetch>) {
      const session = watched.size > 0 && new Headers(init?.headers).get("x-opencode-session-id");
      const found = session && watched.get(session);
      return found ? fetch(input, init).then((response) => watching(response, found)) : fetch(input, init);
    },
  });
}

/** Calls `found` with the model that a provider names in its reply to this session. Gives the way to stop. */
export function watchModel(sessionId: string, found: (model: string) => void): () => void {
  if (!isListening) listen();
  watched.set(sessionId, found);
  return () => watched.delete(sessionId);
}
