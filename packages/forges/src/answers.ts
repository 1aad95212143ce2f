import { type Finding, isOpen, isWaivable, lastVotes, type ReviewRecord } from "@xp-gate/core";
import { howToRespond, LIMITS, standingOf } from "./finding-text.js";
import type { Comment } from "./forge.js";
import { code, inert, inertParagraphs } from "./inert.js";
import { hidden } from "./markers.js";
import type { Answered, Discussion, Message, Objection } from "./messages.js";
import { findingPostedAs, type PostedFinding } from "./posted-findings.js";
import { mayBuyBallot, repliesOn, wasHeard } from "./replies.js";
import { type Words, wordsOf } from "./words.js";

/** What we say to a comment. */
export interface Answer {
  to: Comment;
  /** The ids of the findings that it is about. */
  subject: string;
  /** It tells the commenter that their command counts for nothing. */
  isIgnored?: boolean;
  /** For the terminal: why a command had no effect. */
  note?: string;
  body: string;
}

const LONGEST_REASON = 1500;

const WHY_IGNORED: Record<Objection, string> = {
  usage: "it needs `waive` or `answer`, an id and some words",
  byAuthor: "the request's author cannot waive",
  byJob: "the job's account cannot waive",
  noRights: "the commenter has no write access",
  unknownRights: "this token cannot tell whether the commenter has write access",
  edited: "the comment was edited",
  unknownId: "no such finding was posted",
  unclearId: "the id has stood for more than one finding",
};

function answerOf(to: Comment, subject: string, answered: Answered, paragraphs: string[]): Answer {
  return { to, subject, body: [hidden("answer", answered), ...paragraphs].join("\n\n") };
}

function named(id: string, title: string | undefined, words: Words): string {
  return title ? words.noted(id, inert(title, LIMITS.title)) : id;
}

const namedAsPosted = (about: PostedFinding, words: Words) => named(about.id, about.words?.title, words);

function toWaiver(message: Message & { kind: "waive" }, { findings, verdict }: ReviewRecord, words: Words): Answer {
  const { ref, comment, about } = message;
  const finding = findingPostedAs(about, findings);
  const by = code(message.by, 100);
  const name = finding ? named(finding.id, finding.title, words) : namedAsPosted(about, words);
  const accept = (text: string) => answerOf(comment, finding?.id ?? about.id, { to: [ref], waives: about }, [text]);
  if (!finding && verdict === "PROCESS_BLOCK") return accept(words.waiverNoted(name, by));
  if (!finding) return { ...accept(words.waiverFitsNothing(name)), note: "the waiver fits no finding of this review" };
  if (finding.waiver) return accept(words.waivedBy(name, finding.waiver.by ? code(finding.waiver.by, 100) : by));
  if (isOpen(finding) && isWaivable(finding)) return accept(words.waiverNoted(name, by));
  const cause = isOpen(finding) ? words.mustBeFixed(name) : words.blocksNothing(name);
  const note = isOpen(finding) ? "it is critical and no seat disputes it" : "it blocks nothing";
  return { ...answerOf(comment, finding.id, { to: [ref] }, [words.ignored(cause)]), isIgnored: true, note };
}

function toIgnored({ ref, comment, objection, id, about }: Message & { kind: "ignored" }, words: Words): Answer {
  const explains = objection === "unclearId" ? about : undefined;
  const cause = words.objection[objection](id, explains ? namedAsPosted(explains, words) : id);
  const answer = answerOf(comment, id || "no finding", { to: [ref], explains }, [words.ignored(cause)]);
  return { ...answer, isIgnored: true, note: WHY_IGNORED[objection] };
}

/** Where a finding stands after a ballot, and each seat's reason. */
function ballotOn(finding: Finding, words: Words): string[] {
  const positions = lastVotes(finding).flatMap(({ role, stance, reason }) =>
    inertParagraphs(
      reason,
      LONGEST_REASON,
      `**${words.role[role]} · ${words.stance[stance]}**${reason && words.colon}`,
    ),
  );
  return [words.votedAgain(named(finding.id, finding.title, words), standingOf(finding, words)), ...positions];
}

function whyNoBallot({ id, title, votes }: Finding, words: Words): string {
  return (votes.length > 0 ? words.noSecondBallot : words.foundByCode)(named(id, title, words));
}

/** Replies in one thread share an answer when it would be the same. One that came after the review waits for the next. */
function toReplies(discussion: Discussion, record: ReviewRecord, reviews: ReviewRecord[], words: Words): Answer[] {
  const groups = new Map<string, { comment: Comment; findings: Finding[]; isHeard: boolean; refs: string[] }>();
  for (const [message, about] of repliesOn(record.findings, discussion)) {
    const { comment, ref } = message;
    const heard = about.filter((finding) => wasHeard(message, finding, reviews));
    const isHeard = heard.length > 0;
    const findings = isHeard ? heard : about.filter(isOpen);
    if (findings.length === 0 || !(isHeard || findings.every((one) => !mayBuyBallot(one, record)))) continue;
    const key = JSON.stringify([comment.thread, findings.map(({ id }) => id), isHeard]);
    groups.set(key, { comment, findings, isHeard, refs: [...(groups.get(key)?.refs ?? []), ref] });
  }
  return [...groups.values()].map(({ comment, findings, isHeard, refs }) => {
    const paragraphs = findings.flatMap((finding) => [
      ...(isHeard ? ballotOn(finding, words) : [whyNoBallot(finding, words)]),
      ...(isOpen(finding) ? [howToRespond(finding, record, words)] : []),
    ]);
    return answerOf(comment, findings.map(({ id }) => id).join(", "), { to: refs }, paragraphs);
  });
}

/** What is still to be said to the messages on a request, after this review and the request's earlier `reviews`. */
export function answersTo(discussion: Discussion, record: ReviewRecord, reviews: ReviewRecord[]): Answer[] {
  const words = wordsOf(record);
  const toCommands = discussion.messages.flatMap((message) => {
    if (message.kind === "ignored") return toIgnored(message, words);
    return message.kind === "waive" && !message.isAnswered ? toWaiver(message, record, words) : [];
  });
  return [...toCommands, ...(record.verdict === "PROCESS_BLOCK" ? [] : toReplies(discussion, record, reviews, words))];
}
