// Scripted vendors for the real agent CLIs, and a HOME in which those are logged in with dummy logins.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";

export const LOGIN = "dummy-login";
const claims = {
  exp: 4e9,
  sub: LOGIN,
  "https://api.openai.com/auth": { chatgpt_plan_type: "pro", chatgpt_account_id: "a", chatgpt_user_id: "u" },
};
export const CODEX_LOGIN = `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.x`;

/** For each provider: where its installer puts it, a model, its login, and the shell line that points it at `url`. */
export const CLIS = {
  "claude-code": {
    program: "claude",
    installed: ["claude-code/node_modules/.bin/claude", "claude-code.sh"],
    model: "opus",
    loginFile: ".claude/.credentials.json",
    login: {
      claudeAiOauth: {
        ...{ accessToken: LOGIN, refreshToken: "r", expiresAt: 4e12 },
        ...{ scopes: ["user:inference", "user:profile"], subscriptionType: "max" },
      },
    },
    start: (path, url) => `ANTHROPIC_BASE_URL=${url} CLAUDE_CODE_MAX_RETRIES=1 exec '${path}' "$@"`,
  },
  codex: {
    program: "codex",
    installed: ["codex/node_modules/.bin/codex", "codex.sh"],
    model: "gpt-6.3-astra",
    loginFile: ".codex/auth.json",
    login: {
      auth_mode: "chatgpt",
      tokens: { id_token: CODEX_LOGIN, access_token: CODEX_LOGIN, refresh_token: "r", account_id: "a" },
      last_refresh: new Date().toISOString(),
    },
    start: (path, url) =>
      `CODEX_REFRESH_TOKEN_URL_OVERRIDE=${url}/token exec '${path}' -c openai_base_url=${url}/v1 -c chatgpt_base_url=${url}/account --disable enable_request_compression "$@"`,
  },
  opencode: {
    program: "opencode",
    installed: ["opencode/opencode", "opencode.sh"],
    model: "anthropic/claude-sonnet-4-5",
    loginFile: ".local/share/opencode/auth.json",
    login: { anthropic: { type: "api", key: LOGIN } },
    start: (path, url) =>
      [
        `echo '{"provider":{"anthropic":{"options":{"baseURL":"${url}/v1"}}}}' >"$0.$$.json"`,
        // A provider that the config names counts as logged in.
        '[ -f "$XDG_DATA_HOME/opencode/auth.json" ] && export OPENCODE_CONFIG="$0.$$.json"',
        `exec '${path}' "$@"`,
      ].join("\n"),
  },
};

/** An error in the shape that both vendors use. */
export function refuseCall({ response }, status, error, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ type: "error", error }));
}

export function put(path, content, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content), { mode });
}

/**
 * Logs a CLI in, and puts a script in `home/bin` that starts the real one at `path` against the vendors at `url`. Each
 * start adds its own process id and its parent's to `home/started`.
 */
export function installCli(home, provider, path, url) {
  const { program, loginFile, login, start } = CLIS[provider];
  put(join(home, loginFile), login);
  const script = `#!/bin/sh\necho "$$ $PPID" >>'${join(home, "started")}'\n${start(path, `${url}/${provider}`)}\n`;
  put(join(home, "bin", program), script, 0o755);
}

const textOf = (content) => (Array.isArray(content) ? content.map(({ text = "" }) => text).join("") : (content ?? ""));

const anthropic = {
  read({ system, messages, tools = [] }) {
    const blocks = messages.flatMap(({ content }) => (Array.isArray(content) ? content : [{ text: content }]));
    return {
      prompt: [system, ...blocks.map((block) => block.text ?? block.content)].map(textOf).join("\n"),
      results: blocks.filter(({ type }) => type === "tool_result").map(({ content }) => textOf(content)),
      turn: messages.filter(({ role }) => role === "assistant").length,
      tools: tools.map(({ name }) => name),
    };
  },
  events({ id, model, text, calls, usage, isCutOff }, { tools }) {
    const blocks = calls.map(([name, input], at) => [
      { type: "tool_use", id: `toolu_${id}_${at}`, name: tools.find((one) => one.endsWith(name)) ?? name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]);
    if (text)
      blocks.unshift([
        { type: "text", text: "" },
        { type: "text_delta", text },
      ]);
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [] };
    const stop_reason = isCutOff ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
    return [
      { type: "message_start", message: { ...message, usage: { ...usage, output_tokens: 1 } } },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: "content_block_start", index, content_block },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
      { type: "message_stop" },
    ];
  },
};

const openai = {
  read({ instructions, input, tools = [] }) {
    const namesOf = (tool) => tool.tools?.flatMap(namesOf) ?? tool.name ?? tool.type;
    const isCall = (item) => item?.type === "function_call";
    return {
      prompt: [instructions, ...input.map((item) => item.content ?? item.output)].map(textOf).join("\n"),
      results: input.filter(({ type }) => type === "function_call_output").map(({ output }) => textOf(output)),
      turn: input.filter((item, at) => isCall(item) && !isCall(input[at - 1])).length,
      tools: [...tools, ...input.filter((item) => item.tools)].flatMap(namesOf),
    };
  },
  events({ id, text, calls, usage }) {
    const items = calls.map(([name, input, namespace = "mcp__xp"], at) => {
      return { type: "function_call", call_id: `call_${id}_${at}`, namespace, name, arguments: JSON.stringify(input) };
    });
    if (text) items.unshift({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
    const total_tokens = usage.input_tokens + usage.output_tokens;
    return [
      { type: "response.created", response: { id: `resp_${id}` } },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: `resp_${id}`, usage: { ...usage, total_tokens } } },
    ];
  },
};

/**
 * Anthropic's and OpenAI's APIs on loopback. `vendors.script(call)` gives a text, `{ toolCalls }`, or an object that is
 * sent as JSON, or writes `call.response` itself. It may set `call.answeredBy` and `call.isCutOff`.
 * `vendors.renewed` is what Codex gets when it renews its login.
 */
export async function startVendors(script) {
  const vendors = { script, calls: [], renewed: undefined, url: "", close: undefined };
  const server = createServer(async (request, response) => {
    const chunks = await request.toArray().catch(() => []);
    if (request.url.endsWith("/token")) {
      const expired = { error: { code: "refresh_token_expired" } };
      return response.writeHead(vendors.renewed ? 200 : 401).end(JSON.stringify(vendors.renewed ?? expired));
    }
    const api = /\/messages(?:\?|$)/.test(request.url) ? anthropic : /\/responses$/.test(request.url) && openai;
    if (!api || chunks.length === 0) return response.writeHead(request.headers.upgrade ? 426 : 404).end();
    const raw = Buffer.concat(chunks).toString();
    const body = JSON.parse(raw);
    const call = { request, response, raw, body, provider: request.url.split("/")[1], ...api.read(body) };
    call.round = Number(/^Round (\d)\./m.exec(call.prompt)?.[1] ?? 1);
    call.ballot = [...call.prompt.matchAll(/^\{"id":"(F\d+)"/gm)].map((match) => match[1]);
    const id = vendors.calls.push(call);
    const answer = await vendors.script(call);
    if (response.headersSent || response.destroyed) return;
    const calls = answer.toolCalls ?? [];
    const text = typeof answer === "string" ? answer : calls.length > 0 ? "" : JSON.stringify(answer);
    const usage = { input_tokens: Math.ceil(Buffer.byteLength(call.prompt) / 4), output_tokens: 20 };
    const model = call.answeredBy ?? body.model;
    call.usage = usage;
    response.writeHead(200, { "content-type": "text/event-stream", "openai-model": model });
    for (const event of api.events({ id, model, text, calls, usage, isCutOff: call.isCutOff }, call)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  vendors.url = `http://127.0.0.1:${server.address().port}`;
  vendors.close = () => void server.close().closeAllConnections();
  return vendors;
}
