import type { ReportedFinding, ReviewResult } from "../result.js";
import { digestOf } from "../system/hash.js";
import { VERSION } from "../system/package.js";
import { plainLine } from "../system/plain.js";
import { SEVERITIES, type Severity } from "../terms.js";
import { citedPlaces, otherWordings, raisersOf, waiverLabel, wordingLabel, wordingTitle } from "./phrases.js";
import { WORDS } from "./words/words.js";

const BLOCKS = "It blocks the review while any seat upholds it. Fix it, and review again.";
const RULES = {
  critical: { name: "Critical", level: "error", help: BLOCKS },
  major: { name: "Major", level: "error", help: BLOCKS },
  minor: { name: "Minor", level: "note", help: "It is advice, and blocks nothing." },
};

/** The open, waived and minor findings of a review as a SARIF 2.1.0 log. */
export function renderSarif(result: ReviewResult): string {
  const decided = result.verdict !== "BLOCKED" && result.verdict !== "PROCESS_BLOCK";
  const failure = result.error ?? { code: result.verdict, message: result.next_step };
  const notices = [
    ...(decided ? [] : [{ level: "error", descriptor: { id: failure.code }, message: message([failure.message]) }]),
    ...result.warnings.map((warning) => ({ level: "warning", message: message([warning]) })),
  ];
  const run = {
    tool: { driver: { name: "xp-gate", semanticVersion: VERSION, rules: SEVERITIES.map(ruleOf) } },
    automationDetails: { id: `xp-gate/${result.mode}/${result.id}` },
    invocations: [{ executionSuccessful: decided, toolExecutionNotifications: notices }],
    results: resultsOf(result),
    properties: { review: result.id, verdict: result.verdict, decisions: result.decisions },
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return JSON.stringify(log, null, 2);
}

function ruleOf(severity: Severity) {
  const { name, level, help } = RULES[severity];
  return {
    id: `xp-gate/${severity}`,
    name: `${name}Finding`,
    shortDescription: { text: `${name} finding of the Delphi panel` },
    fullDescription: { text: `A model on the three-seat review panel raised this finding as ${severity}.` },
    help: { text: help },
    defaultConfiguration: { level },
  };
}

function resultsOf(review: ReviewResult) {
  const words = WORDS[review.language];
  const takenLines = new Set<string>();
  return review.findings.flatMap((finding) => {
    const { uri, line } = locationOf(finding, review);
    const ownsLine = line !== null && !takenLines.has(`${line}:${uri}`);
    takenLines.add(`${line}:${uri}`);
    if (finding.status === "withdrawn" || finding.status === "resolved") return [];

    const waiver = review.waived.find(({ id }) => id === finding.id);
    const fingerprint = digestOf(finding.id, finding.title, finding.quote);
    return {
      ruleId: `xp-gate/${finding.severity}`,
      ruleIndex: SEVERITIES.indexOf(finding.severity),
      // GitHub does not read `suppressions`, so a waived finding would fail its check as an error.
      level: waiver ? "note" : RULES[finding.severity].level,
      message: message([
        words.labelled(words.noted(finding.id, words.term("status", finding.status)), finding.title),
        finding.detail,
        finding.citations && words.labelled(words.label.see, citedPlaces(finding, words)),
        finding.fix && words.labelled(words.label.fix, finding.fix),
        (finding.merged || finding.raised_by.length > 1) &&
          words.labelled(words.label.raisedBy, raisersOf(finding, words)),
        ...otherWordings(finding).map((other) =>
          words.labelled(wordingLabel(other, finding, words), wordingTitle(other, finding, words)),
        ),
        waiver && words.labelled(waiverLabel(waiver.decision, words), waiver.reason),
        line === null && words.place.standIn,
      ]),
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } } }],
      partialFingerprints: {
        "xpGateFinding/v1": fingerprint,
        // GitHub tells alerts apart by this key alone. Its upload action fills it in from the line's text and warns
        // of any other value, so it is given only where the line would make one alert of two findings.
        ...(ownsLine ? {} : { primaryLocationLineHash: `${fingerprint}:1` }),
      },
      suppressions: waiver ? [{ kind: "external", justification: plainLine(waiver.reason) }] : [],
      properties: {
        finding: finding.id,
        status: finding.status,
        raised_by: finding.raised_by,
        ...(finding.merged && { merged: finding.merged.map(({ id }) => id) }),
        ...(waiver?.decision && { decision: waiver.decision }),
      },
    };
  });
}

/** GitHub shows no result without a file. A path that is only a seat's word is used if the subject has that file. */
function locationOf(finding: ReportedFinding, { files, report }: ReviewResult) {
  const named = finding.outside ? { path: finding.file } : files.find(({ path }) => path === finding.file);
  const path = (named ?? files.find(({ status }) => status === "read") ?? files[0])?.path ?? report ?? ".";
  // The trip through UTF-8 replaces lone surrogates, on which encodeURIComponent throws.
  const uri = Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");
  return { uri, line: named && finding.line ? finding.line : null };
}

/** In a SARIF message `{0}` is a placeholder and `[text](target)` is a link. */
function message(paragraphs: (string | false | undefined)[]) {
  const text = paragraphs.flatMap((paragraph) => (paragraph ? plainLine(paragraph) : [])).join("\n\n");
  return { text: text.replace(/[{}]/g, "$&$&").replaceAll("](", "] (") };
}
