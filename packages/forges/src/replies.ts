import { type Finding, isOpen, listReviews, plainLine, type ReviewRecord } from "@xp-gate/core";
import type { PullRequest } from "./forge.js";
import { matchThreads } from "./markers.js";
import { CONVERSING_MODE, type Discussion, type Message } from "./messages.js";
import { findingPostedAs } from "./posted-findings.js";
import { byLastUse } from "./recency.js";

// How a reply reaches the seats: as a line of `addressed`. The line has a tag, by which a record shows that it was heard.

const LONGEST_REPLY = 2000;

const tagOf = ({ ref }: Message) => `(reply ${ref})`;

/** The finished walkthroughs of a request, the one last given or reused first. */
export function reviewsOf(root: string, { number, head }: PullRequest): ReviewRecord[] {
  return byLastUse(listReviews(root)).filter(
    (record) =>
      record.mode === CONVERSING_MODE &&
      record.verdict !== "PROCESS_BLOCK" &&
      (record.head_ref === `#${number}` || record.head === head),
  );
}

/** Whether a review that was given the message has voted on this finding. */
export function wasHeard(message: Message, { origin }: Finding, reviews: ReviewRecord[]): boolean {
  return reviews.some(({ addressed, findings, rounds, revision }) => {
    const finding = findings.find((one) => [one, ...(one.merged ?? [])].some((wording) => wording.origin === origin));
    return addressed.includes(tagOf(message)) && finding?.votes.some(({ at }) => rounds[at]?.revision === revision);
  });
}

/** Each message that argues with the panel, and the findings that it is about. On Gitea, two can share a thread. */
export function repliesOn(findings: Finding[], { threads, messages }: Discussion): [Message, Finding[]][] {
  const matches = [...matchThreads(findings, threads)];
  return messages.flatMap((message): [Message, Finding[]][] => {
    if (message.kind === "answer") return [[message, [findingPostedAs(message.about, findings) ?? []].flat()]];
    if (message.kind !== "reply") return [];
    return [[message, matches.flatMap(([finding, thread]) => (message.threads.includes(thread) ? finding : []))]];
  });
}

/** The replies on open blockers that no review has heard: a line for each, and the origins of those blockers. */
export function repliesToPut(discussion: Discussion, reviews: ReviewRecord[]): { line: string; origins: string[] }[] {
  return repliesOn(reviews[0]?.findings ?? [], discussion).flatMap(([message, about]) => {
    const unheard = about.filter((finding) => isOpen(finding) && !wasHeard(message, finding, reviews));
    const line = `${unheard.map(({ id }) => id).join(", ")}: ${plainLine(message.text, LONGEST_REPLY)} ${tagOf(message)}`;
    return unheard.length > 0 ? { line, origins: unheard.flatMap(({ origin }) => origin ?? []) } : [];
  });
}

/** On unchanged text, replies buy a blocker one ballot. One that code found goes to none. */
export function mayBuyBallot({ origin = "", votes }: Finding, { answered = [] }: ReviewRecord): boolean {
  return votes.length > 0 && !answered.includes(origin);
}
