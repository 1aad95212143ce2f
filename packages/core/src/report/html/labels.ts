import { lineInFile } from "../../protocol/finding.js";
import type { Finding, Round, Vote } from "../../protocol/types.js";
import { type Role, SEAT_LETTERS, type SeatVerdict, type Severity, type Verdict } from "../../terms.js";
import type { Words } from "../words/words.js";
import { icon, type Shape } from "./icons.js";
import { html, type Markup } from "./markup.js";

/** A colour of the style sheet, and a shape that says the same without it. */
type Look = readonly [tone: "good" | "bad" | "warn" | "calm" | "mute", shape: Shape];

export const VERDICT_LOOKS: Record<Verdict | SeatVerdict, Look> = {
  APPROVED: ["good", "tick"],
  PASS_WITH_CAVEATS: ["warn", "alert"],
  REQUEST_CHANGES: ["bad", "cross"],
  REJECTED: ["bad", "cross"],
  GAPS_FOUND: ["bad", "cross"],
  NO_CONSENSUS: ["warn", "fork"],
  PROCESS_BLOCK: ["mute", "pause"],
  BLOCKED: ["mute", "pause"],
};

const STANCE_LOOKS: Record<Vote["stance"], Look> = {
  raised: ["bad", "diamond"],
  agree: ["bad", "disc"],
  disagree: ["calm", "ring"],
  resolved: ["good", "tick"],
};

const STATUS_TONES: Record<Finding["status"], Look[0]> = {
  upheld: "bad",
  disputed: "warn",
  waived: "calm",
  noted: "mute",
  resolved: "good",
  withdrawn: "mute",
};

function pill([tone, shape]: Look, word: string): Markup {
  return html`<span class="pill ${tone}">${icon(shape)}<span>${word}</span></span>`;
}

export function seatName(role: Role, words: Words): string {
  return `${SEAT_LETTERS[role]} · ${words.role[role]}`;
}

export function stanceLabel(stance: Vote["stance"], words: Words): Markup {
  return pill(STANCE_LOOKS[stance], words.stance[stance]);
}

export function seatVerdictLabel(verdict: SeatVerdict, words: Words): Markup {
  return pill(VERDICT_LOOKS[verdict], words.seatVerdict[verdict]);
}

export function statusLabel(status: Finding["status"], words: Words): Markup {
  return html`<span class="status ${STATUS_TONES[status]}">${words.status[status]}</span>`;
}

export function severityLabel(severity: Severity, words: Words): Markup {
  return html`<span class="severity ${severity}">${words.severity[severity]}</span>`;
}

/** Empty for inline text, which has no file. */
export function fileAndLine(place: Pick<Finding, "file" | "line" | "file_line">): string {
  const [file, line] = [place.file, lineInFile(place)];
  return file && line !== null ? `${file}:${line}` : file;
}

/** Each re-review counts from round 2 again, so a round's number alone does not name it. */
export function roundName(round: Round, rounds: Round[], words: Words): string {
  return `${isReReviewed(rounds) ? `${words.revision(round.revision)} · ` : ""}${words.round(round.number)}`;
}

export function isReReviewed(rounds: Round[]): boolean {
  return rounds.some(({ revision }) => revision > 0);
}

export function timeLabel(timestamp: string): Markup {
  return html`<time>${timestamp.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC")}</time>`;
}
