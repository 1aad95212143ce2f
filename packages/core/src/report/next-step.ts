import { isLasting } from "../models/faults.js";
import { RULES, readsCommits } from "../modes/rules.js";
import { isOpen } from "../protocol/finding.js";
import type { ReviewRecord } from "../store/record.js";
import { shortList } from "../system/numbers.js";
import { plainLine } from "../system/plain.js";
import { LAST_ROUND } from "../terms.js";
import { fixStateOf, needsEscalation } from "./fix-step.js";
import { WORDS, type Words } from "./words/words.js";

/** The flag that names the same branch or request again. A name that a shell would read as more is not spelled out. */
function flagFor(ref: string): string {
  if (/^#\d+$/.test(ref)) return `--pr ${ref.slice(1)}`;
  return `--head ${/^[\p{L}\p{N}][\p{L}\p{N}_./@+-]*$/u.test(ref) ? ref : "REF"}`;
}

function publishing({ id, head_ref = "" }: ReviewRecord): string {
  return `xp-gate publish ${id}${/^#\d+$/.test(head_ref) ? ` ${flagFor(head_ref)}` : ""}`;
}

function afterApproval(record: ReviewRecord, step: Words["step"]): string {
  if (record.held_by) {
    const named = record.held_by.map(({ file, id, title, review }) =>
      plainLine(`${file}: ${id} ${title} (${review})`, 300),
    );
    const { isDiff, hasCriteria } = RULES[record.mode];
    return step.heldBy[hasCriteria ? "criteria" : isDiff ? "commits" : "text"](named.slice(0, 5).join("; "));
  }
  if (record.unread?.is_accepted === false) {
    const { files, renamed = [] } = record.unread;
    const ignored = files.filter((path) => !renamed.includes(path));
    const say = (words: (files: string) => string, paths: string[]) =>
      paths.length > 0
        ? [
            words(
              shortList(
                paths.map((path) => plainLine(path, 200)),
                5,
              ),
            ),
          ]
        : [];
    return [...say(step.acceptUnread, ignored), ...say(step.acceptRenamed, renamed)].join(" ");
  }
  if (record.aside) return step.afterDiff;
  if (record.work) return step.commitIt[record.work];
  return record.head_ref ? step.publish(publishing(record)) : step.approved[record.mode];
}

function afterRejection(record: ReviewRecord, step: Words["step"]): string {
  const { verdict, mode, findings, rounds, work, head_ref } = record;
  const again = step.again[work ?? (readsCommits(RULES[mode]) ? "commits" : "text")];
  if (!findings.some(isOpen) && findings.some(({ waiver }) => waiver?.at === rounds.length)) return step.allWaived;
  if (needsEscalation(record)) return step.escalate(record.rejections);
  if (head_ref) return step.publish(publishing(record), flagFor(head_ref));
  if (verdict === "GAPS_FOUND") return step.answerGaps(again);
  if (verdict === "REQUEST_CHANGES") return step.fix(again);
  return step.decide(again, (rounds.at(-1)?.number ?? 0) < LAST_ROUND);
}

/** With `--fix`, the agent goes on by itself, or stops and says what it changed. */
function inFixLoop(record: ReviewRecord, usual: string, step: Words["step"]): string {
  const state = fixStateOf(record);
  const ids = (wanted: string) => record.findings.flatMap(({ id, status }) => (status === wanted ? id : [])).join(", ");
  if (state === "continue") return step.fixLoop.goOn(ids("upheld"), step.again[record.work ?? "commits"]);
  if (state === "disputed") return step.fixLoop.disputed(ids("disputed"), ids("upheld"));
  if (state === "history") return `${usual} ${step.fixLoop.askFirst}`;
  return state && record.revision > 0 ? `${usual} ${step.fixLoop.listChanges}` : usual;
}

/** What to do after a run that the fault with this code has stopped. */
export function afterStop(code: string | undefined, step: Words["step"]): string {
  if (code === "SIZE_DECLINED") return step.shrink;
  return isLasting(code) ? step.mendFirst : step.resume;
}

/** What to do after a review, in the language of its subject. */
export function nextStepOf(record: ReviewRecord): string {
  const { step } = WORDS[record.language];
  if (record.verdict === "PROCESS_BLOCK") return afterStop(record.error?.code, step);
  if (record.trial) return step.afterTrial;
  if (record.input === "partial") return step.writeOut;
  const usual = record.verdict === "APPROVED" ? afterApproval(record, step) : afterRejection(record, step);
  return inFixLoop(record, usual, step);
}
