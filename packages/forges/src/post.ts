import { bySeverity, codeBlock, type Finding, isOpen, type ReviewRecord, RULES } from "@xp-gate/core";
import { type Answer, answersTo } from "./answers.js";
import { Refusal } from "./api.js";
import { diffBetween, placeIn } from "./diff.js";
import { retiredBody, threadBody } from "./finding-text.js";
import type { Comment, Conversation, DiffLines } from "./forge.js";
import { destination } from "./inert.js";
import { hidden, matchThreads, mergedInto, summaryMarker, type Thread } from "./markers.js";
import { discussionOf } from "./messages.js";
import { withFindings } from "./posted-findings.js";
import { reviewsOf } from "./replies.js";
import { suggestionFor } from "./suggestion.js";
import { renderSummary } from "./summary.js";

/** One thing that was done on the request, or that a dry run would do. */
export interface Step {
  action: "post" | "answer" | "ignore" | "edit" | "resolve" | "reopen";
  /** The finding's id, or `summary`. */
  subject: string;
  /** Of a new inline comment: `path:line`. */
  place?: string;
  /** What came of it, where the action alone does not say. */
  note?: string;
  body: string;
}

/** Filled as the work goes, so that it tells what was done before a failure too. */
export interface Journal {
  steps: Step[];
  warnings: Set<string>;
}

/** Forges trim a comment, and an edit in the browser changes its line ends. */
function hasBody({ body }: Comment, wanted: string): boolean {
  return body.replaceAll("\r\n", "\n").trim() === wanted;
}

function isRefusedPlace(error: unknown): error is Refusal {
  return error instanceof Refusal && [400, 422].includes(error.status);
}

/** In the comment's thread, or on the request as a whole where there is none or it takes no reply. */
async function postAnswer(on: Conversation, { to, body }: Answer): Promise<void> {
  const addUnthreaded = () => on.addGeneral(body.replace("\n\n", `\n\n[↩](${destination(to.url)})\n\n`));
  if (to.thread === undefined) return addUnthreaded();
  await on.addReply(to, body).catch((error) => (isRefusedPlace(error) ? addUnthreaded() : Promise.reject(error)));
}

/** Makes the request's comments say what the record says. It reads what is there first, so it can always be repeated. */
export async function post(
  root: string,
  record: ReviewRecord,
  on: Conversation,
  journal: Journal,
  isJob: boolean,
): Promise<void> {
  const { steps, warnings } = journal;
  const discussion = await discussionOf(on, await on.comments(), {
    mode: record.mode,
    poster: await on.accountId(),
    isJob,
  });
  const { summary, threads, posted, messages } = discussion;
  const blockers = bySeverity(record.findings.filter(({ severity }) => severity !== "minor"));
  const matches = matchThreads(blockers, threads);
  const links = new Map([...matches].map(([finding, { comment }]) => [finding, comment.url]));

  /** The thread's state is set before its text, because the text is how a later run knows that both were done. */
  async function update({ comment, isClosed }: Thread, subject: string, body: string, closes: boolean) {
    if (hasBody(comment, body)) return;
    const step: Step = { action: "edit", subject, body };
    if (closes !== isClosed) {
      try {
        await on.setResolved(comment, closes);
        step.action = closes ? "resolve" : "reopen";
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        warnings.add("This forge or token cannot resolve or reopen a thread, so only the comment's text shows it.");
        step.note = `its text says that it is ${closes ? "closed" : "open again"}, but the thread could not be ${closes ? "resolved" : "reopened"}`;
      }
    }
    await on.editInline(comment, body);
    steps.push(step);
  }

  async function add(finding: Finding, lines: DiffLines, body: string) {
    const [place] = lines;
    try {
      links.set(finding, await on.addInline(lines, body));
      steps.push({ action: "post", subject: finding.id, place: `${place.path}:${place.line ?? place.oldLine}`, body });
    } catch (error) {
      if (!isRefusedPlace(error)) throw error;
      warnings.add(`${finding.id} is in the summary, since its line was refused. ${error.message}`);
    }
  }

  // These come first: the answer to a waiver records what its id stood for, before the comments give it another meaning.
  for (const answer of messages.length > 0 ? answersTo(discussion, record, reviewsOf(root, on.request)) : []) {
    await postAnswer(on, answer);
    const { isIgnored, subject, note, body } = answer;
    steps.push({ action: isIgnored ? "ignore" : "answer", subject, note, body });
  }

  // A review that was cut short has judged nothing, so it opens and closes no thread.
  if (record.verdict !== "PROCESS_BLOCK") {
    const diff = diffBetween(root, on.mergeBase, on.request.head);
    for (const finding of blockers) {
      const thread = matches.get(finding);
      const suggestion = diff && isOpen(finding) ? suggestionFor(finding, diff) : undefined;
      const lines = thread ? thread.lines : suggestion?.digest;
      const isOnItsLines = suggestion && suggestion.digest === lines;
      const block = isOnItsLines ? codeBlock(suggestion.code, on.suggestionLabel(suggestion.lines.length)) : undefined;
      const body = threadBody(finding, record, { lines, block });
      if (thread) await update(thread, finding.id, body, !isOpen(finding));
      else if (isOpen(finding)) {
        const place = diff && placeIn(diff, finding, !RULES[record.mode].isDiff);
        if (place) await add(finding, suggestion?.lines ?? [place], body);
        if (!diff)
          warnings.add("This clone lacks the request's commits, so the findings are in the summary. Fetch them.");
      }
    }
    const matched = new Set(matches.values());
    for (const thread of threads.filter((one) => !matched.has(one) && !one.isClosed)) {
      const absorbedBy = mergedInto(thread, record.findings);
      if (absorbedBy || record.input === "complete")
        await update(thread, thread.id, retiredBody(thread, record, absorbedBy), true);
    }
  }

  const marker = summaryMarker(record.mode) + hidden("findings", withFindings(posted, record.findings));
  const body = `${marker}\n\n${renderSummary(record, { links })}`;
  if (summary && hasBody(summary, body)) return;
  await (summary ? on.editGeneral(summary, body) : on.addGeneral(body));
  steps.push({ action: summary ? "edit" : "post", subject: "summary", body });
}
