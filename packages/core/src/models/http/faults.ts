import { errnoOf, messageOf } from "../../errors.js";
import { plainLine } from "../../system/plain.js";
import { CHANGE_THE_SEAT, CONTEXT_OVERFLOW, PassingFault, SeatError } from "../faults.js";
import { Refusal } from "./refusal.js";
import { scrub } from "./secrets.js";

const OVERFLOW =
  /context[ _](?:length|window|size|limit)|(?:prompt|input) (?:\(\d+ tokens\) )?(?:is )?too long|maximum model length|range of input length|model token limit|input token count|maximum prompt length|reduce the length of the messages|request_too_large|\[1261\]/i;
const NO_CREDIT =
  /insufficient[_ ](?:balance|credits?|funds)|credit balance|arrearage|exceeded_current_quota|budget[_ ](?:has been )?exceeded|reached your usage limit|\blimit: 0\b|PerDayPer|余额不足|欠费|\[(?:1113|1304|1308|1309|1310)\]/i;
/** Anthropic sends these as a bad request or as a rate limit. */
const SPEND_CAP = /spend(?:ing)?[_ ](?:limit|cap)|reached your (?:specified )?(?:workspace )?api usage limits/i;
/** LiteLLM without a database looks there for any key but its master key, and reports that it has none. */
const BAD_KEY =
  /(?:invalid|incorrect)[_ ](?:x-)?api[_ -]?key|api key (?:not valid|expired)|valid api key|authentication_error|no connected db/i;
const NO_MODEL =
  /model_?not_?found|DeploymentNotFound|(?:unknown|invalid|no such|not a valid) model|model\b.{0,120}(?:not found|not exist)|not found the model|\[not_found_error\]\S* model:|no endpoints found for|模型不存在|无可用渠道|\[1211\]/i;
const FILTERED =
  /content_?(?:filter|policy)|data_?inspection_?failed|was flagged|content exists risk|\[(?:sensitive|refusal|1301)\]/i;
/** GLM sends these with status 429: a locked account, and a model outside the plan. */
const DENIED = /\[(?:111[012]|1121|1311)\]/;
const OTHER_CLIENTS =
  /only (?:available|authorized) (?:for|to) (?:use with )?(?:coding agents|claude code)|(?:仅|只)(?:限|能|可|支持|允许).{0,16}(?:编程|编码|coding) ?(?:工具|助手|agent)/i;
/** The model wrote a tool call that the server could not parse. Its next try may be sound. */
const BAD_CALL = /tool_use_failed|malformed_function_call/i;
const OVERLOADED = /overloaded|high demand|insufficient_system_resource/i;
const THROTTLED = /rate[_ ]?limit|too many requests|\[(?:1302|1303|1305)\]/i;

export function isOverflow({ status, words }: Refusal): boolean {
  // A call that alone passes a minute's allowance of tokens will never be let through, but its halves will.
  return status === 413 || (status === 429 ? /request too large/i : OVERFLOW).test(words);
}

function retryAfterMs({ headers, words }: Refusal): number | undefined {
  const after = String(headers["retry-after"]);
  const waits = [
    Number.parseFloat(String(headers["retry-after-ms"])),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    Number(words.match(/(?:retry|try again) (?:in|after) ([\d.]+) ?s/i)?.[1]) * 1000,
  ];
  return waits.find((wait) => wait >= 0);
}

function isOutOfCredit(refusal: Refusal): boolean {
  const { status, words } = refusal;
  if (status === 402) return refusal.headers["retry-after"] === undefined;
  // Bailian words its per-minute throttle as OpenAI does an empty account, and only its help link tells them apart.
  const throttled = /aliyun|alibabacloud|allocated quota|token-limit/i.test(words);
  return NO_CREDIT.test(words) || (words.includes("insufficient_quota") && !throttled);
}

function isPlanForOtherClients({ status, words, address }: Refusal): boolean {
  const isPlan = /coding[ _]plan|编[程码]套餐/i.test(words) || /\bcoding\b/.test(address);
  return OTHER_CLIENTS.test(words) || (isPlan && (status === 403 || status === 405) && !BAD_KEY.test(words));
}

/** The code of a refusal that no retry can cure, and what to do about it. */
function lastingCause(refusal: Refusal): [code: string, cause: string, fix: string] | undefined {
  const { status, words } = refusal;
  if (status >= 300 && status < 400) {
    const target = String(refusal.headers.location ?? "another address").replace(/\?.*/, "");
    return ["REDIRECT", `The endpoint redirects to ${target}`, "A key follows no redirect: correct base_url."];
  }
  if (SPEND_CAP.test(words))
    return ["NO_CREDIT", "The account has reached its spend cap", `Raise it at the provider, or ${CHANGE_THE_SEAT}`];
  if (isOutOfCredit(refusal))
    return ["NO_CREDIT", "The account is out of credit or quota", `Top it up, or ${CHANGE_THE_SEAT}`];
  if (isPlanForOtherClients(refusal)) {
    const fix =
      "Seat a pay-as-you-go endpoint. Some plans also forbid use in CI and scripts, so read the plan's terms.";
    return ["CODING_PLAN", "This coding plan serves only the clients that its vendor lists", fix];
  }
  if (status === 407) return ["PROXY", "The proxy wants a login", "Put user:password@ in its URL."];
  if (status === 401 || BAD_KEY.test(words))
    return ["AUTH", "The key was refused", "Check the API key, and that it is for this endpoint."];
  if (isOverflow(refusal))
    return [CONTEXT_OVERFLOW, "The prompt does not fit the model's context", "Set context_tokens to its real window."];
  if (status === 429 && !DENIED.test(words)) return undefined;
  if (BAD_CALL.test(words)) return undefined;
  if (FILTERED.test(words))
    return ["CONTENT_FILTER", "The provider's content filter refused the call", "Seat another model."];
  if (NO_MODEL.test(words))
    return ["UNKNOWN_MODEL", "The endpoint does not have this model", "Check the seat's model."];
  if (/only supported in v1\/responses|not a chat model/i.test(words))
    return ["UNKNOWN_MODEL", "This model takes no chat completions", "Seat another model."];
  if (status === 403 || status === 429)
    return ["AUTH", "Access was denied", "Check that the API key may use this model."];
  if (status === 404 || status === 405)
    return ["NOT_FOUND", "No API of this format was found there", "Check base_url, api and the seat's model."];
  const passes =
    status === 200
      ? !/invalid_(?:request|parameter)/.test(words)
      : [402, 408, 409, 425].includes(status) || status >= 500;
  return passes ? undefined : ["BAD_REQUEST", "The request was refused", "Check the seat's model, body and headers."];
}

/** The status and the provider's words, fit to show. */
export function wordsOf({ status, message }: Refusal, secrets: string[]): string {
  // Scrubbed before it is cut, or half a key would be left.
  const clean = scrub(message, secrets);
  const text = clean.match(/<title>([^<]*)/i)?.[1] ?? clean;
  return [status === 200 ? "" : `HTTP ${status}`, plainLine(text, 400)].filter(Boolean).join(": ");
}

function judgeRefusal(refusal: Refusal, secrets: string[]): SeatError {
  const { status, words } = refusal;
  const said = wordsOf(refusal, secrets);
  const lasting = lastingCause(refusal);
  if (lasting) return new SeatError(lasting[0], `${lasting[1]} (${said}). ${lasting[2]}`);
  const passing = (code: string, cause: string) => new PassingFault(code, `${cause} (${said}).`, retryAfterMs(refusal));
  if (status === 429 || THROTTLED.test(words))
    return passing("RATE_LIMIT", "The provider is limiting the rate of calls");
  return status === 503 || status === 529 || OVERLOADED.test(words)
    ? passing("OVERLOADED", "The provider is overloaded")
    : passing("SERVER_ERROR", "The provider failed");
}

/** What a connection throws when it opens with TLS and the server answers in plain HTTP. */
export function speaksNoTls(error: unknown): boolean {
  return /^EPROTO$|WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/.test(String(errnoOf(error)));
}

function judgeConnection(error: unknown): SeatError {
  const code = String(errnoOf(error) ?? "");
  const said = plainLine(messageOf(error), 200) || code;
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    const fix = "For a company's own authority, set NODE_EXTRA_CA_CERTS to its certificate.";
    return new SeatError("TLS", `The endpoint's certificate is not trusted (${said}). ${fix}`);
  }
  if (speaksNoTls(error))
    return new SeatError("TLS", "The endpoint does not speak TLS. Check base_url: it may be http://.");
  if (/^Proxy (?:response \(4|Authentication Required)/.test(said)) {
    return new SeatError(
      "PROXY",
      `The proxy refused the connection (${said}). Check NO_PROXY, and the URL and login in HTTPS_PROXY or HTTP_PROXY.`,
    );
  }
  return /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|connect ETIMEDOUT|CONNECT_TIMEOUT/.test(`${code} ${said}`)
    ? new PassingFault("UNREACHABLE", `The endpoint cannot be reached (${said}).`)
    : new PassingFault("CONNECTION", `The connection broke (${said}).`);
}

/** Whatever an attempt threw, as a fault that passes or one that lasts. */
export function judge(error: unknown, secrets: string[]): SeatError {
  const fault =
    error instanceof SeatError
      ? error
      : error instanceof Refusal
        ? judgeRefusal(error, secrets)
        : judgeConnection(error);
  fault.message = scrub(fault.message, secrets);
  return fault;
}
