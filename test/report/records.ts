import { ROLES } from "@xp-gate/core";

/** A round in which the seats, in order, approve (`+`) or do not (`-`). */
export function round(number, revision, verdicts, open) {
  const seats = ROLES.map((role, at) => ({
    role,
    verdict: verdicts[at] === "+" ? "APPROVED" : "REQUEST_CHANGES",
    confidence: 7 + at,
    resolved_model: at === 2 ? null : `model-${"abc"[at]}-2026`,
  }));
  return { number, revision, seats, open, trend: "stable" };
}

const STANCES = { "!": "raised", "+": "agree", "-": "disagree", r: "resolved" };

/** `ballots` has a word for each round and a letter for each seat: `!` raises, `+` upholds, `-` disputes, `r` sees it resolved. */
export function finding(id, status, ballots, extra = {}) {
  const votes = ballots.split(" ").flatMap((ballot, at) =>
    ROLES.flatMap((role, seat) => {
      const stance = STANCES[ballot[seat]];
      return stance ? { at, role, stance, reason: `Reason of ${role} on ${id} at ${at}` } : [];
    }),
  );
  return {
    id,
    severity: status === "noted" ? "minor" : "major",
    title: `Title of ${id}`,
    detail: `Detail of ${id}`,
    quote: "charge(order)",
    fix: `Fix of ${id}`,
    file: "src/pay.ts",
    line: 12,
    anchored: true,
    excerpt: [
      { line: 11, text: " function pay(order) {", quoted: false },
      { line: null, text: "-  charge(order, key);", quoted: false },
      { line: 12, text: "+  charge(order);", quoted: true },
    ],
    status,
    raised_by: [votes[0].role],
    votes,
    chunks: [],
    ...extra,
  };
}

/** A re-reviewed walkthrough with a finding of every status. */
export function record(extra = {}) {
  return {
    format: 1,
    id: "20260301-090000-ab12",
    mode: "code-walkthrough",
    verdict: "REQUEST_CHANGES",
    input: "complete",
    level: "standard",
    started_at: "2026-03-01T09:00:00Z",
    duration_ms: 119_700,
    usage: { calls: 6, input_tokens: 48_210, cached_tokens: 31_000, output_tokens: 5120, cost: 0.08312 },
    usage_by_seat: Object.fromEntries(
      ROLES.map((role, at) => [role, { calls: 2, input_tokens: 16_069 + at, cached_tokens: 0, output_tokens: 1700 }]),
    ),
    branch: "payments",
    head: "a".repeat(40),
    base: "b".repeat(40),
    title: "Retry failed payments",
    language: "en",
    files: [
      { path: "pnpm-lock.yaml", left_out: "lockfile" },
      { path: "src/order.ts", left_out: null },
      { path: "src/pay.ts", left_out: null },
    ],
    panel: ROLES.map((role, at) => ({
      role,
      model: `model-${"abc"[at]}`,
      endpoint: "https://gateway.example/v1",
      channel: "external",
    })),
    continues: "20260301-080000-cd34",
    revision: 1,
    addressed: "The timeout is now set.",
    rounds: [round(1, 0, "--+", 5), round(2, 0, "---", 4), round(2, 1, "---", 2)],
    findings: [
      finding("F1", "resolved", "!.. +++ rrr", { line: null }),
      finding("F2", "disputed", ".!. -+- -++"),
      finding("F3", "upheld", ".!. +++ +++", { severity: "critical" }),
      finding("F4", "withdrawn", "!.. ---"),
      finding("F5", "waived", "!.. +-+", { waiver: { reason: "Behind a flag", timestamp: "2026-03-01T08:30:00Z" } }),
      finding("F6", "noted", "..!", { anchored: false, line: null, excerpt: [], file: "../made up.ts" }),
    ],
    warnings: [],
    chunks: [],
    digest: "",
    context_digest: "",
    epoch: "",
    ...extra,
  };
}

function wording(id, role, extra = {}) {
  const { status, votes, raised_by, ...own } = finding(id, "upheld", "!..");
  return { ...own, role, ...extra };
}

function decision(kind, title, reason, applied_to) {
  return { kind, file: "src/pay.ts", quote: "charge(order)", title, severity: "major", reason, applied_to };
}

/** A walkthrough with merged findings, look-ups, a quote outside the subject and the team's decisions. */
export function teamRecord(extra = {}) {
  const quoted = (line, text) => ({ line, quote: text, excerpt: [{ line, text: ` ${text}`, quoted: true }] });
  const waiver = { reason: "It runs in the sandbox", timestamp: "2026-03-01T08:30:00Z", at: 0 };
  return record({
    findings: [
      finding("F1", "upheld", "!!! +++ +++", {
        raised_by: [...ROLES],
        merged: [
          wording("F7", "technical", { title: "Title of F1", detail: "Detail of F1", fix: "Fix of F1" }),
          wording("F8", "feasibility", { file: "src/refund.ts", line: 30 }),
        ],
      }),
      finding("F2", "disputed", ".!. -+- -++", {
        file: "src/retry.ts",
        outside: true,
        ...quoted(40, "retry(pay);"),
        citations: [
          { file: "src/queue.ts", ...quoted(7, "queue.push(pay);") },
          { file: "src/nowhere.ts", line: null, quote: "made up", excerpt: [] },
        ],
      }),
      finding("F3", "waived", "!..", { waiver: { ...waiver, decision: "false-positive" } }),
      finding("F4", "noted", "!.!", {
        raised_by: ["architecture", "feasibility"],
        merged: [wording("F9", "feasibility", { severity: "minor" })],
      }),
      finding("F5", "resolved", "!.. +++", { line: null }),
    ],
    decisions: [
      decision("false-positive", "Input reaches eval", waiver.reason, ["F3"]),
      decision("accepted-risk", "No rate limit", "Internal only", []),
    ],
    opened: { architecture: ["src/retry.ts", "search: charge("], technical: [], feasibility: ["src/queue.ts"] },
    ...extra,
  });
}

/** The record with `text` in every field that a user, a model or a provider can fill. */
export function recordFilledWith(text) {
  const free =
    /^(id|title|detail|quote|fix|file|text|reason|path|model|resolved_model|endpoint|branch|head|base|continues|addressed|same_as|head_ref|timestamp|started_at|code|message)$/;
  const full = record({ error: { code: "", message: "" }, warnings: [text] });
  const { findings, decisions } = teamRecord();
  full.findings[1].same_as = "";
  full.findings.push(...findings);
  full.decisions = decisions.map((one) => ({ ...one, applied_to: one.applied_to.map(() => text) }));
  full.opened = Object.fromEntries(ROLES.map((role) => [role, [text]]));
  full.head_ref = "";
  return JSON.parse(JSON.stringify(full), (key, value) => (free.test(key) ? text : value));
}
