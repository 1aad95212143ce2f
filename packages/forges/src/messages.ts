import { blocksIn, digestOf, type Mode } from "@xp-gate/core";
import * as z from "zod/mini";
import type { Comment, RequestReader, User } from "./forge.js";
import { hiddenIn, isFromXpGate, summaryMarker, type Thread, threadsIn } from "./markers.js";
import { PostedFinding } from "./posted-findings.js";

// What people have said to the panel on a request. The forge is the only record of it, so it outlasts a lost cache.

/** What one of our answers hides. */
export const Answered = z.object({
  /** The `ref` of each message that it answers. */
  to: z.array(z.string()),
  /** The finding that a waiver was taken to mean. It holds from then on, whatever becomes of the ids. */
  waives: z.optional(PostedFinding),
  /** The finding that an unclear id was said to stand for now. */
  explains: z.optional(PostedFinding),
});
export type Answered = z.infer<typeof Answered>;

/** Why a command counts for nothing. */
export type Objection =
  "usage" | "byAuthor" | "byJob" | "noRights" | "unknownRights" | "edited" | "unknownId" | "unclearId";

export type Message = {
  /** Tells it from every other message, on any machine. */
  ref: string;
  comment: Comment;
  by: string;
  text: string;
} & (
  | { kind: "reply"; threads: Thread[] }
  | { kind: "answer"; about: PostedFinding }
  | { kind: "waive"; about: PostedFinding; isAnswered: boolean }
  | { kind: "ignored"; objection: Objection; id: string; about?: PostedFinding }
);

/** One account's comments for one mode of review, and what was said to them. */
export interface Discussion {
  summary?: Comment;
  threads: Thread[];
  posted: PostedFinding[];
  /** Those that have no answer yet, and every waiver that was accepted. */
  messages: Message[];
}

interface Command {
  verb: string;
  id: string;
  text: string;
}

/** The one mode whose findings can be answered or waived in comments. */
export const CONVERSING_MODE: Mode = "code-walkthrough";

/** A command starts a line, outside code, and runs to the next one. */
function commandsIn(body: string): Command[] {
  const unfenced = blocksIn(body).map(({ text, isCode }) => (isCode ? text.replace(/^/gm, "> ") : text));
  const [, ...commands] = unfenced.join("\n").split(/^ {0,3}\/delphi(?=\s|$)/im);
  return commands.map((command) => {
    const [, verb = "", id = "", text = ""] = /^\s*(\w*)\s*(F\d+\b)?[\s:：,，]*(.*)/is.exec(command) ?? [];
    return { verb: verb.toLowerCase(), id: id.toUpperCase(), text: text.trim() };
  });
}

export function summariesIn(comments: Comment[], mode: Mode): Comment[] {
  return comments.filter(({ body, startsInlineThread }) => !startsInlineThread && body.startsWith(summaryMarker(mode)));
}

const postedIn = (summary?: Comment) => (summary && hiddenIn(summary.body, "findings", z.array(PostedFinding))) ?? [];

interface Reading {
  mode: Mode;
  /** The id of the account that posts the reviews. */
  poster: number;
  /** A CI job holds the token, so whoever can change the job can write as its account. */
  isJob: boolean;
}

export async function discussionOf(on: RequestReader, comments: Comment[], reading: Reading): Promise<Discussion> {
  const { mode, poster, isJob } = reading;
  const own = comments.filter(({ author }) => author?.id === poster);
  const [summary] = summariesIn(own, mode);
  const threads = threadsIn(
    own.filter(({ startsInlineThread }) => startsInlineThread),
    mode,
  );
  const posted = postedIn(summary);
  if (mode !== CONVERSING_MODE) return { summary, threads, posted, messages: [] };

  // Another account's list can only make an id unclear, so it need not be trusted.
  const postedByAnyone = summariesIn(comments, mode).flatMap(postedIn);
  // Whoever has write access can edit any comment. So an edited waiver counts for nothing, nor does an edited answer.
  const answers = own.flatMap(({ body, createdAt, isEdited }): (Answered & { createdAt: number })[] => {
    const answered = hiddenIn(body, "answer", Answered);
    return answered ? [{ ...(isEdited ? { to: answered.to } : answered), createdAt }] : [];
  });
  const rights = new Map<number, boolean | undefined>();

  /** Why this person may not waive, or may not even speak to the panel. */
  async function objectionToPerson(user: User, isWaiver: boolean): Promise<Objection | undefined> {
    if (user.id === on.author?.id) return isWaiver ? "byAuthor" : undefined;
    if (isWaiver && isJob && user.id === poster) return "byJob";
    if (!rights.has(user.id)) rights.set(user.id, await on.mayWrite(user));
    const mayWrite = rights.get(user.id);
    return mayWrite ? undefined : mayWrite === false ? "noRights" : "unknownRights";
  }

  function objectionToCommand({ verb, id, text }: Command, comment: Comment): Objection | undefined {
    if (!["waive", "answer"].includes(verb) || !id || !text) return "usage";
    if (verb === "waive" && comment.isEdited) return "edited";
    const key = posted.find((one) => one.id === id)?.key;
    const isExplained = answers.some(
      ({ explains, createdAt }) => explains?.id === id && explains.key === key && createdAt <= comment.createdAt,
    );
    const isUnclear = key && !isExplained && postedByAnyone.some((one) => one.id === id && one.key !== key);
    return isUnclear ? "unclearId" : undefined;
  }

  async function messageOf(command: Command, comment: Comment, author: User): Promise<Message[]> {
    const { verb, id, text } = command;
    const ref = digestOf(comment.id, comment.createdAt, verb, id, text).slice(0, 12);
    const said = { ref, comment, by: author.name, text };
    const toPerson = await objectionToPerson(author, verb === "waive");
    const answer = answers.find(({ to }) => to.includes(ref));
    if (answer) {
      const { waives: about } = answer;
      return about && verb === "waive" && !toPerson ? [{ ...said, kind: "waive", about, isAnswered: true }] : [];
    }
    const objection = toPerson ?? objectionToCommand(command, comment);
    const about = posted.find((one) => one.id === id);
    if (objection || !about) return [{ ...said, kind: "ignored", objection: objection ?? "unknownId", id, about }];
    if (verb === "answer") return [{ ...said, kind: "answer", about }];
    return [{ ...said, kind: "waive", about, isAnswered: false }];
  }

  async function replyOf(comment: Comment, author: User): Promise<Message[]> {
    const ref = digestOf(comment.id, comment.createdAt).slice(0, 12);
    const above = threads.filter(
      ({ comment: first }) => first.thread === comment.thread && comments.indexOf(first) < comments.indexOf(comment),
    );
    if (above.length === 0 || answers.some(({ to }) => to.includes(ref))) return [];
    if (await objectionToPerson(author, false)) return [];
    return [{ ref, comment, by: author.name, text: comment.body, kind: "reply", threads: above }];
  }

  const messages: Message[] = [];
  for (const comment of comments) {
    const { author, body, createdAt } = comment;
    if (!author || isFromXpGate(body)) continue;
    const commands = commandsIn(body);
    if (commands.length === 0) messages.push(...(await replyOf(comment, author)));
    // A command that is older than the summary cannot have meant one of its ids.
    if (!summary || createdAt < summary.createdAt) continue;
    // A stranger is told once, however many commands the comment holds.
    const isStranger = commands.length > 1 && (await objectionToPerson(author, false));
    for (const command of isStranger ? commands.slice(0, 1) : commands)
      messages.push(...(await messageOf(command, comment, author)));
  }
  return { summary, threads, posted, messages };
}
